libmlpscope_a_SOURCES += src/ui/views/step.c
libmlpscope_a_SOURCES += src/ui/views/step/board.c src/ui/views/step/board.h
libmlpscope_a_SOURCES += src/ui/views/step/check.c src/ui/views/step/check.h
libmlpscope_a_SOURCES += src/ui/views/step/diagram.c src/ui/views/step/diagram.h
libmlpscope_a_SOURCES += src/ui/views/step/diagram_gaps.c
libmlpscope_a_SOURCES += src/ui/views/step/diagram_layout.c
libmlpscope_a_SOURCES += src/ui/views/step/diagram_parts.h
libmlpscope_a_SOURCES += src/ui/views/step/focus.c src/ui/views/step/focus.h
libmlpscope_a_SOURCES += src/ui/views/step/panes.c src/ui/views/step/panes.h
libmlpscope_a_SOURCES += src/ui/views/step/table.c src/ui/views/step/table.h
libmlpscope_a_SOURCES += src/ui/views/step/tracer.c src/ui/views/step/tracer.h

check_PROGRAMS += tests/ui/views/test_step
THREAD_TESTS += tests/ui/views/test_step
