libmlpscope_a_SOURCES += src/ui/views/network.c
libmlpscope_a_SOURCES += src/ui/draw/graph.c src/ui/draw/graph.h
libmlpscope_a_SOURCES += src/ui/views/network/feature_menu.c src/ui/views/network/feature_menu.h
libmlpscope_a_SOURCES += src/ui/views/network/readout.c src/ui/views/network/readout.h

check_PROGRAMS += tests/ui/views/test_network
THREAD_TESTS += tests/ui/views/test_network
nobase_dist_doc_DATA += docs/network-views.md

include src/plot/network/local.mk
