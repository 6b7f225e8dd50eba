libmlpscope_a_SOURCES += src/ui/draw/atlas.c src/ui/draw/atlas.h
libmlpscope_a_SOURCES += src/ui/draw/bar_list.c src/ui/draw/bar_list.h
libmlpscope_a_SOURCES += src/ui/draw/chart.c src/ui/draw/chart.h
libmlpscope_a_SOURCES += src/ui/draw/confusion.c src/ui/draw/confusion.h
libmlpscope_a_SOURCES += src/ui/draw/fit.c src/ui/draw/fit.h
libmlpscope_a_SOURCES += src/ui/draw/frame.c
libmlpscope_a_SOURCES += src/ui/draw/grid.c
libmlpscope_a_SOURCES += src/ui/draw/heatmap.c src/ui/draw/heatmap.h
libmlpscope_a_SOURCES += src/ui/draw/legend.c
libmlpscope_a_SOURCES += src/ui/draw/numbers.c src/ui/draw/numbers.h
libmlpscope_a_SOURCES += src/ui/draw/pages.c src/ui/draw/pages.h
libmlpscope_a_SOURCES += src/ui/draw/pane.c src/ui/draw/pane.h
libmlpscope_a_SOURCES += src/ui/draw/parts.h
libmlpscope_a_SOURCES += src/ui/draw/scroll.c src/ui/draw/scroll.h
libmlpscope_a_SOURCES += src/ui/draw/series.c
libmlpscope_a_SOURCES += src/ui/draw/sheet.c src/ui/draw/sheet.h
libmlpscope_a_SOURCES += src/ui/draw/tiles.c src/ui/draw/tiles.h

libmlpscope_a_SOURCES += src/ui/panels/fit.c src/ui/panels/fit.h
libmlpscope_a_SOURCES += src/ui/panels/test_error.c src/ui/panels/test_error.h
libmlpscope_a_SOURCES += src/ui/panels/weights.c src/ui/panels/weights.h

check_PROGRAMS += tests/ui/test_draw
