libmlpscope_a_SOURCES += src/plot/chart/axis.c src/plot/chart/axis.h
libmlpscope_a_SOURCES += src/plot/chart/chart.c src/plot/chart/chart.h
libmlpscope_a_SOURCES += src/plot/chart/diagram.c src/plot/chart/diagram.h
libmlpscope_a_SOURCES += src/plot/chart/grid.c src/plot/chart/grid.h
libmlpscope_a_SOURCES += src/plot/chart/labels.c src/plot/chart/labels.h
libmlpscope_a_SOURCES += src/plot/chart/text_table.c src/plot/chart/text_table.h
libmlpscope_a_SOURCES += src/plot/chart/ticks.c src/plot/chart/ticks.h
libmlpscope_a_SOURCES += src/plot/chart/tiles.c src/plot/chart/tiles.h

check_PROGRAMS += tests/plot/chart/test_axis
