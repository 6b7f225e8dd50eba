libmlpscope_a_SOURCES += src/train/saved/predictor.c src/train/saved/predictor.h
libmlpscope_a_SOURCES += src/train/saved/resume.c
libmlpscope_a_SOURCES += src/train/saved/saved.c src/train/saved/saved.h
libmlpscope_a_SOURCES += src/train/saved/state.c src/train/saved/state.h
libmlpscope_a_SOURCES += src/train/saved/verify.c src/train/saved/verify.h

check_PROGRAMS += tests/train/saved/test_saved
check_PROGRAMS += tests/train/saved/test_verify

EXTRA_DIST += tests/train/version1
