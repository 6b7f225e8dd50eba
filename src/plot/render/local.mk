libmlpscope_a_SOURCES += src/plot/render/chart.c
libmlpscope_a_SOURCES += src/plot/render/colour.c
libmlpscope_a_SOURCES += src/plot/render/export.c src/plot/render/export.h
libmlpscope_a_SOURCES += src/plot/render/grid.c
libmlpscope_a_SOURCES += src/plot/render/paper.h
libmlpscope_a_SOURCES += src/plot/render/series.c
libmlpscope_a_SOURCES += src/plot/render/text.c

check_PROGRAMS += tests/plot/render/test_export
