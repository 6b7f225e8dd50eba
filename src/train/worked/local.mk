libmlpscope_a_SOURCES += src/train/worked/equation.c src/train/worked/equation.h
libmlpscope_a_SOURCES += src/train/worked/gradient_check.c src/train/worked/gradient_check.h
libmlpscope_a_SOURCES += src/train/worked/phase.c src/train/worked/phase.h
libmlpscope_a_SOURCES += src/train/worked/symbols.c src/train/worked/symbols.h
libmlpscope_a_SOURCES += src/train/worked/trace.c src/train/worked/trace.h
libmlpscope_a_SOURCES += src/train/worked/working.c src/train/worked/working.h
libmlpscope_a_SOURCES += src/train/worked/working_backward.c
libmlpscope_a_SOURCES += src/train/worked/working_forward.c
libmlpscope_a_SOURCES += src/train/worked/working_private.h
libmlpscope_a_SOURCES += src/train/worked/working_update.c

check_PROGRAMS += tests/train/worked/test_trace
