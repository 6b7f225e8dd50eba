libmlpscope_a_SOURCES += src/train/saved/predictor.c src/train/saved/predictor.h
libmlpscope_a_SOURCES += src/train/saved/resume.c
libmlpscope_a_SOURCES += src/train/saved/saved.c src/train/saved/saved.h
libmlpscope_a_SOURCES += src/train/saved/saved_net.c
libmlpscope_a_SOURCES += src/train/saved/saved_private.h
libmlpscope_a_SOURCES += src/train/saved/saved_state.c

check_PROGRAMS += tests/train/saved/test_saved

EMBEDDED += data/weights/mazur.json
EXTRA_DIST += tests/train/version1
