libmlpscope_a_SOURCES += src/ui/pictures/encode.h
libmlpscope_a_SOURCES += src/ui/pictures/kitty.c
libmlpscope_a_SOURCES += src/ui/pictures/paint_job.c src/ui/pictures/paint_job.h
libmlpscope_a_SOURCES += src/ui/pictures/picture.c src/ui/pictures/picture.h
libmlpscope_a_SOURCES += src/ui/pictures/sender.c src/ui/pictures/sender.h
libmlpscope_a_SOURCES += src/ui/pictures/sixel.c

check_PROGRAMS += tests/ui/pictures/test_pictures
tests_ui_pictures_test_pictures_SOURCES = tests/ui/pictures/test_pictures.c
tests_ui_pictures_test_pictures_SOURCES += tests/ui/pictures/decoder.c tests/ui/pictures/decoder.h
