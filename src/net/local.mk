
libmlpscope_a_SOURCES += src/net/activation.h
libmlpscope_a_SOURCES += src/net/backprop.c src/net/backprop.h
libmlpscope_a_SOURCES += src/net/dropout.h
libmlpscope_a_SOURCES += src/net/evaluate.h
libmlpscope_a_SOURCES += src/net/learner.c src/net/learner.h
libmlpscope_a_SOURCES += src/net/loss.c src/net/loss.h
libmlpscope_a_SOURCES += src/net/net.c src/net/net.h
libmlpscope_a_SOURCES += src/net/optimizer.h src/net/optimizers.h
libmlpscope_a_SOURCES += src/net/pass.c src/net/pass.h
libmlpscope_a_SOURCES += src/net/reshape.c

libmlpscope_a_SOURCES += src/net/fast/block.c src/net/fast/block.h
libmlpscope_a_SOURCES += src/net/fast/evaluate.c
libmlpscope_a_SOURCES += src/net/fast/kernel.c src/net/fast/kernel.h
libmlpscope_a_SOURCES += src/net/fast/matrix.h
libmlpscope_a_SOURCES += src/net/fast/train.c

libmlpscope_a_SOURCES += src/net/kernel/activations.h
libmlpscope_a_SOURCES += src/net/kernel/all.h
libmlpscope_a_SOURCES += src/net/kernel/avx2.c
libmlpscope_a_SOURCES += src/net/kernel/avx512.c
libmlpscope_a_SOURCES += src/net/kernel/baseline.c
libmlpscope_a_SOURCES += src/net/kernel/copy.h
libmlpscope_a_SOURCES += src/net/kernel/descend.h
libmlpscope_a_SOURCES += src/net/kernel/dropout.h
libmlpscope_a_SOURCES += src/net/kernel/exponential.h
libmlpscope_a_SOURCES += src/net/kernel/fma.c
libmlpscope_a_SOURCES += src/net/kernel/optimizers.h
libmlpscope_a_SOURCES += src/net/kernel/sums.h
libmlpscope_a_SOURCES += src/net/kernel/vector.h

libmlpscope_a_SOURCES += src/net/kernel/batch/layer_values.h
libmlpscope_a_SOURCES += src/net/kernel/batch/product.h
libmlpscope_a_SOURCES += src/net/kernel/batch/tile.h

libmlpscope_a_SOURCES += src/net/kernel/online/layer_scan.h
libmlpscope_a_SOURCES += src/net/kernel/online/one_example.h
libmlpscope_a_SOURCES += src/net/kernel/online/online.h
libmlpscope_a_SOURCES += src/net/kernel/online/small_batch.h
libmlpscope_a_SOURCES += src/net/kernel/online/small_net.h

check_PROGRAMS += tests/net/test_backprop
check_PROGRAMS += tests/net/test_kernel
check_PROGRAMS += tests/net/test_learner
THREAD_TESTS += tests/net/test_kernel

tests_libsupport_a_SOURCES += tests/net/examples.c tests/net/examples.h
tests_net_test_kernel_SOURCES = tests/net/test_kernel.c tests/net/wide_kernel.c
tests_net_test_kernel_CFLAGS = $(AM_CFLAGS) -Wno-psabi
EXTRA_DIST += build-aux/test-arm64
