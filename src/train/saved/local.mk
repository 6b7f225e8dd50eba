libmlpscope_a_SOURCES += src/train/saved/checksum.c src/train/saved/checksum.h
libmlpscope_a_SOURCES += src/train/saved/file.c src/train/saved/file.h
libmlpscope_a_SOURCES += src/train/saved/layers.c src/train/saved/layers.h
libmlpscope_a_SOURCES += src/train/saved/parser.c src/train/saved/parser.h
libmlpscope_a_SOURCES += src/train/saved/predictor.c src/train/saved/predictor.h
libmlpscope_a_SOURCES += src/train/saved/resume.c
libmlpscope_a_SOURCES += src/train/saved/saved.c src/train/saved/saved.h
libmlpscope_a_SOURCES += src/train/saved/saved_private.h
libmlpscope_a_SOURCES += src/train/saved/state_read.c
libmlpscope_a_SOURCES += src/train/saved/state_write.c
libmlpscope_a_SOURCES += src/train/saved/writer.c src/train/saved/writer.h

check_PROGRAMS += tests/train/saved/test_saved

EMBEDDED += data/weights/mazur.json
EXTRA_DIST += tests/train/version1
