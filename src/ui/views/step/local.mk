libmlpscope_a_SOURCES += src/ui/views/step.c
libmlpscope_a_SOURCES += src/ui/views/step/board.c
libmlpscope_a_SOURCES += src/ui/views/step/check.c
libmlpscope_a_SOURCES += src/ui/views/step/cursor_keys.c src/ui/views/step/cursor_keys.h
libmlpscope_a_SOURCES += src/ui/views/step/panes.c src/ui/views/step/panes.h
libmlpscope_a_SOURCES += src/ui/views/step/table.c
libmlpscope_a_SOURCES += src/ui/views/step/tracer.c src/ui/views/step/tracer.h

check_PROGRAMS += tests/ui/views/test_step
THREAD_TESTS += tests/ui/views/test_step

include src/ui/views/network/local.mk
