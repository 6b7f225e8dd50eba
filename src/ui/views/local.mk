libmlpscope_a_SOURCES += src/ui/panels/curves_panel.c src/ui/panels/curves_panel.h
libmlpscope_a_SOURCES += src/ui/panels/fit_panel.c src/ui/panels/fit_panel.h
libmlpscope_a_SOURCES += src/ui/panels/fit_panes.c src/ui/panels/fit_panes.h
libmlpscope_a_SOURCES += src/ui/panels/test_error.c src/ui/panels/test_error.h

libmlpscope_a_SOURCES += src/ui/views/fit.c
libmlpscope_a_SOURCES += src/ui/views/landscape.c
libmlpscope_a_SOURCES += src/ui/views/overview.c

libmlpscope_a_SOURCES += src/ui/views/fit/chooser.c src/ui/views/fit/chooser.h
libmlpscope_a_SOURCES += src/ui/views/fit/form.c src/ui/views/fit/form.h
libmlpscope_a_SOURCES += src/ui/views/fit/layout.c src/ui/views/fit/layout.h
libmlpscope_a_SOURCES += src/ui/views/fit/threshold_pane.c src/ui/views/fit/threshold_pane.h
libmlpscope_a_SOURCES += src/ui/views/fit/worst.c src/ui/views/fit/worst.h

libmlpscope_a_SOURCES += src/ui/views/landscape/rivals.c src/ui/views/landscape/rivals.h
libmlpscope_a_SOURCES += src/ui/views/landscape/surface_job.c src/ui/views/landscape/surface_job.h

check_PROGRAMS += tests/ui/views/test_fit
check_PROGRAMS += tests/ui/views/test_landscape
check_PROGRAMS += tests/ui/views/test_overview
THREAD_TESTS += tests/ui/views/test_landscape
THREAD_TESTS += tests/ui/views/test_overview

include src/ui/views/step/local.mk
include src/ui/views/runs/local.mk
include src/ui/views/weights/local.mk
