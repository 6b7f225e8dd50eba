libmlpscope_a_SOURCES += src/ui/bars/bars.h
libmlpscope_a_SOURCES += src/ui/bars/editor.c src/ui/bars/editor.h
libmlpscope_a_SOURCES += src/ui/bars/keys.c
libmlpscope_a_SOURCES += src/ui/bars/status.c
libmlpscope_a_SOURCES += src/ui/bars/top.c

check_PROGRAMS += tests/ui/bars/test_bars
