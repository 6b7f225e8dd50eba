libmlpscope_a_SOURCES += src/ui/pictures/picture.c src/ui/pictures/picture.h
