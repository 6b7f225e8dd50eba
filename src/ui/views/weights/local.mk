libmlpscope_a_SOURCES += src/ui/views/weights.c
libmlpscope_a_SOURCES += src/ui/views/weights/map_cursor.c src/ui/views/weights/map_cursor.h
libmlpscope_a_SOURCES += src/ui/views/weights/histogram_page.c src/ui/views/weights/histogram_page.h
libmlpscope_a_SOURCES += src/ui/views/weights/edit.c src/ui/views/weights/edit.h
libmlpscope_a_SOURCES += src/ui/views/weights/readout.c src/ui/views/weights/readout.h
check_PROGRAMS += tests/ui/views/test_weights
THREAD_TESTS += tests/ui/views/test_weights
