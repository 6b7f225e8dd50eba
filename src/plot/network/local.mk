libmlpscope_a_SOURCES += src/plot/network/focus.c src/plot/network/focus.h
libmlpscope_a_SOURCES += src/plot/network/graph.c src/plot/network/graph.h
libmlpscope_a_SOURCES += src/plot/network/layout.c src/plot/network/layout.h
libmlpscope_a_SOURCES += src/plot/network/layout_parts.h src/plot/network/lettering.c
libmlpscope_a_SOURCES += src/plot/network/network_graph.c src/plot/network/network_graph.h
libmlpscope_a_SOURCES += src/plot/network/responses.c src/plot/network/responses.h
libmlpscope_a_SOURCES += src/plot/network/shapes.c src/plot/network/shapes.h
libmlpscope_a_SOURCES += src/plot/network/step_graph.c src/plot/network/step_graph.h
libmlpscope_a_SOURCES += src/plot/network/wiring.c

check_PROGRAMS += tests/plot/network/test_graphs
