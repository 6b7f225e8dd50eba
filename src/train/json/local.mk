libmlpscope_a_SOURCES += src/train/json/checksum.c src/train/json/checksum.h
libmlpscope_a_SOURCES += src/train/json/file.c src/train/json/file.h
libmlpscope_a_SOURCES += src/train/json/layers.c src/train/json/layers.h
libmlpscope_a_SOURCES += src/train/json/parser.c src/train/json/parser.h
libmlpscope_a_SOURCES += src/train/json/writer.c src/train/json/writer.h

EMBEDDED += data/weights/mazur.json

check_PROGRAMS += tests/train/json/test_json
