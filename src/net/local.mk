libmlpscope_a_SOURCES += src/net/activation.h
libmlpscope_a_SOURCES += src/net/backprop.c src/net/backprop.h
libmlpscope_a_SOURCES += src/net/evaluate.c src/net/evaluate.h
libmlpscope_a_SOURCES += src/net/learner.c src/net/learner.h
libmlpscope_a_SOURCES += src/net/loss.c src/net/loss.h
libmlpscope_a_SOURCES += src/net/net.c src/net/net.h
libmlpscope_a_SOURCES += src/net/pass.c src/net/pass.h
libmlpscope_a_SOURCES += src/net/reshape.c

libmlpscope_a_SOURCES += src/net/fast/batch.c src/net/fast/batch.h
libmlpscope_a_SOURCES += src/net/fast/blas.c src/net/fast/blas.h
libmlpscope_a_SOURCES += src/net/fast/block.c src/net/fast/block.h
libmlpscope_a_SOURCES += src/net/fast/kernel.c src/net/fast/kernel.h
libmlpscope_a_SOURCES += src/net/fast/team.c src/net/fast/team.h
libmlpscope_a_SOURCES += src/net/fast/train.c

libmlpscope_a_SOURCES += src/net/kernel/avx2.c src/net/kernel/avx512.c src/net/kernel/baseline.c
libmlpscope_a_SOURCES += src/net/kernel/activate.h src/net/kernel/descend.h
libmlpscope_a_SOURCES += src/net/kernel/exponential.h src/net/kernel/online.h
libmlpscope_a_SOURCES += src/net/kernel/product.h src/net/kernel/sheets.h
libmlpscope_a_SOURCES += src/net/kernel/source.h src/net/kernel/sweep.h src/net/kernel/vector.h

tests_libsupport_a_SOURCES += tests/net/examples.c tests/net/examples.h
check_PROGRAMS += tests/net/test_backprop tests/net/test_blas tests/net/test_kernel tests/net/test_learner
tests_net_test_kernel_SOURCES = tests/net/test_kernel.c tests/net/wide_kernel.c
tests_net_test_kernel_CFLAGS = $(AM_CFLAGS) -Wno-psabi
THREAD_TESTS += tests/net/test_kernel
EXTRA_DIST += build-aux/test-arm64
