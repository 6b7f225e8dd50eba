libmlpscope_a_SOURCES += src/base/counted.c src/base/counted.h
libmlpscope_a_SOURCES += src/base/embedded.c src/base/embedded.h
libmlpscope_a_SOURCES += src/base/error.c src/base/error.h
libmlpscope_a_SOURCES += src/base/output.c src/base/output.h
libmlpscope_a_SOURCES += src/base/parallel.c src/base/parallel.h
libmlpscope_a_SOURCES += src/base/portable_math.c src/base/portable_math.h
libmlpscope_a_SOURCES += src/base/random.c src/base/random.h
libmlpscope_a_SOURCES += src/base/text.c src/base/text.h

check_PROGRAMS += tests/base/test_base
check_PROGRAMS += tests/base/test_layers
check_PROGRAMS += tests/base/test_parallel
check_PROGRAMS += tests/base/test_portable_math
THREAD_TESTS += tests/base/test_parallel
