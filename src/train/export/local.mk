libmlpscope_a_SOURCES += src/train/export/c_source.c
libmlpscope_a_SOURCES += src/train/export/export.c src/train/export/export.h
libmlpscope_a_SOURCES += src/train/export/exported.c src/train/export/exported.h
libmlpscope_a_SOURCES += src/train/export/onnx.c
libmlpscope_a_SOURCES += src/train/export/onnx_graph.c src/train/export/onnx_graph.h

check_PROGRAMS += tests/train/export/test_export

EXTRA_DIST += tests/train/export/check_onnx.py
