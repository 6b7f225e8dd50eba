libmlpscope_a_SOURCES += src/plot/chart.c src/plot/chart.h
libmlpscope_a_SOURCES += src/plot/axis.c src/plot/axis.h
libmlpscope_a_SOURCES += src/plot/figures.c src/plot/figures.h
libmlpscope_a_SOURCES += src/plot/grid.c src/plot/grid.h
libmlpscope_a_SOURCES += src/plot/ticks.c src/plot/ticks.h

# Weights and Fit
libmlpscope_a_SOURCES += src/plot/maps.h
libmlpscope_a_SOURCES += src/plot/curves.c src/plot/curves.h
libmlpscope_a_SOURCES += src/plot/labels.c src/plot/labels.h
libmlpscope_a_SOURCES += src/plot/sheet.c src/plot/sheet.h
libmlpscope_a_SOURCES += src/plot/overlay.c src/plot/overlay.h
libmlpscope_a_SOURCES += src/plot/folds.c src/plot/folds.h
libmlpscope_a_SOURCES += src/plot/ranking.c src/plot/ranking.h
libmlpscope_a_SOURCES += src/plot/export.c src/plot/export.h
libmlpscope_a_SOURCES += src/plot/paper/chart.c src/plot/paper/colour.c src/plot/paper/grid.c
libmlpscope_a_SOURCES += src/plot/paper/paper.h src/plot/paper/series.c src/plot/paper/text.c
libmlpscope_a_SOURCES += src/plot/pins.c src/plot/pins.h

check_PROGRAMS += tests/plot/test_axis tests/plot/test_curves tests/plot/test_export
libmlpscope_a_SOURCES += src/plot/fit.c src/plot/fit.h
libmlpscope_a_SOURCES += src/plot/inspection.c src/plot/inspection.h
libmlpscope_a_SOURCES += src/plot/layers.c src/plot/layers.h
libmlpscope_a_SOURCES += src/plot/maps.c src/plot/maps.h
libmlpscope_a_SOURCES += src/plot/mosaic.c src/plot/mosaic.h
libmlpscope_a_SOURCES += src/plot/subset.c src/plot/subset.h
libmlpscope_a_SOURCES += src/plot/scores.c src/plot/scores.h
libmlpscope_a_SOURCES += src/plot/slice.c src/plot/slice.h
check_PROGRAMS += tests/plot/test_inspection tests/plot/test_fit
libmlpscope_a_SOURCES += src/plot/surface.c src/plot/surface.h
check_PROGRAMS += tests/plot/test_surface
