libmlpscope_a_SOURCES += src/train/study/kfold.c src/train/study/kfold.h
libmlpscope_a_SOURCES += src/train/study/search.c src/train/study/search.h
libmlpscope_a_SOURCES += src/train/study/study.c src/train/study/study.h
libmlpscope_a_SOURCES += src/train/study/sweep.c src/train/study/sweep.h
libmlpscope_a_SOURCES += src/train/study/sweep_plan.c src/train/study/sweep_plan.h
libmlpscope_a_SOURCES += src/train/study/vary.c src/train/study/vary.h
libmlpscope_a_SOURCES += src/train/study/watcher.c src/train/study/watcher.h

check_PROGRAMS += tests/train/study/test_kfold
check_PROGRAMS += tests/train/study/test_sweep
THREAD_TESTS += tests/train/study/test_kfold
THREAD_TESTS += tests/train/study/test_sweep
