libmlpscope_a_SOURCES += src/plot/render/axes.c
libmlpscope_a_SOURCES += src/plot/render/chart.c
libmlpscope_a_SOURCES += src/plot/render/contours.c
libmlpscope_a_SOURCES += src/plot/render/diagram.c
libmlpscope_a_SOURCES += src/plot/render/export.c src/plot/render/export.h
libmlpscope_a_SOURCES += src/plot/render/grid.c
libmlpscope_a_SOURCES += src/plot/render/plot.c
libmlpscope_a_SOURCES += src/plot/render/render.c src/plot/render/render.h
libmlpscope_a_SOURCES += src/plot/render/series.c
libmlpscope_a_SOURCES += src/plot/render/text.c
libmlpscope_a_SOURCES += src/plot/render/theme.c src/plot/render/theme.h

check_PROGRAMS += tests/plot/render/test_export
