libmlpscope_a_SOURCES += src/plot/figures/curves.c src/plot/figures/curves.h
libmlpscope_a_SOURCES += src/plot/figures/figures.c src/plot/figures/figures.h
libmlpscope_a_SOURCES += src/plot/figures/fit_charts.c src/plot/figures/fit_charts.h
libmlpscope_a_SOURCES += src/plot/figures/hidden_space.c src/plot/figures/hidden_space.h
libmlpscope_a_SOURCES += src/plot/figures/input_window.c src/plot/figures/input_window.h
libmlpscope_a_SOURCES += src/plot/figures/inspection.c src/plot/figures/inspection.h
libmlpscope_a_SOURCES += src/plot/figures/layers.c src/plot/figures/layers.h
libmlpscope_a_SOURCES += src/plot/figures/response_plane.c src/plot/figures/response_plane.h
libmlpscope_a_SOURCES += src/plot/figures/scores.c src/plot/figures/scores.h
libmlpscope_a_SOURCES += src/plot/figures/subset.c src/plot/figures/subset.h
libmlpscope_a_SOURCES += src/plot/figures/surface.c src/plot/figures/surface.h
libmlpscope_a_SOURCES += src/plot/figures/worst_examples.c src/plot/figures/worst_examples.h

check_PROGRAMS += tests/plot/figures/test_curves
check_PROGRAMS += tests/plot/figures/test_fit
check_PROGRAMS += tests/plot/figures/test_hidden_space
check_PROGRAMS += tests/plot/figures/test_inspection
check_PROGRAMS += tests/plot/figures/test_surface
