libmlpscope_a_SOURCES += src/ui/views/fit.c
libmlpscope_a_SOURCES += src/ui/views/landscape.c
libmlpscope_a_SOURCES += src/ui/views/overview.c
libmlpscope_a_SOURCES += src/ui/views/overview_layout.c src/ui/views/overview_layout.h
libmlpscope_a_SOURCES += src/ui/views/runs.c src/ui/views/runs.h
libmlpscope_a_SOURCES += src/ui/views/step.c
libmlpscope_a_SOURCES += src/ui/views/weights.c

libmlpscope_a_SOURCES += src/ui/views/fit/chooser.c src/ui/views/fit/chooser.h
libmlpscope_a_SOURCES += src/ui/views/fit/form.c src/ui/views/fit/form.h
libmlpscope_a_SOURCES += src/ui/views/fit/layout.c src/ui/views/fit/layout.h
libmlpscope_a_SOURCES += src/ui/views/fit/worst.c src/ui/views/fit/worst.h

libmlpscope_a_SOURCES += src/ui/views/landscape/survey.c src/ui/views/landscape/survey.h

libmlpscope_a_SOURCES += src/ui/views/runs/kfold_page.c
libmlpscope_a_SOURCES += src/ui/views/runs/page.h
libmlpscope_a_SOURCES += src/ui/views/runs/page_draw.c src/ui/views/runs/page_draw.h
libmlpscope_a_SOURCES += src/ui/views/runs/pinned_page.c
libmlpscope_a_SOURCES += src/ui/views/runs/study_job.c src/ui/views/runs/study_job.h
libmlpscope_a_SOURCES += src/ui/views/runs/sweep_page.c

libmlpscope_a_SOURCES += src/ui/views/step/board.c src/ui/views/step/board.h
libmlpscope_a_SOURCES += src/ui/views/step/check.c src/ui/views/step/check.h
libmlpscope_a_SOURCES += src/ui/views/step/diagram.c src/ui/views/step/diagram.h
libmlpscope_a_SOURCES += src/ui/views/step/diagram_gaps.c
libmlpscope_a_SOURCES += src/ui/views/step/diagram_layout.c
libmlpscope_a_SOURCES += src/ui/views/step/diagram_parts.h
libmlpscope_a_SOURCES += src/ui/views/step/focus.c src/ui/views/step/focus.h
libmlpscope_a_SOURCES += src/ui/views/step/panes.c src/ui/views/step/panes.h
libmlpscope_a_SOURCES += src/ui/views/step/table.c src/ui/views/step/table.h
libmlpscope_a_SOURCES += src/ui/views/step/tracer.c src/ui/views/step/tracer.h

libmlpscope_a_SOURCES += src/ui/views/weights/browser.c src/ui/views/weights/browser.h
libmlpscope_a_SOURCES += src/ui/views/weights/edit.c src/ui/views/weights/edit.h
libmlpscope_a_SOURCES += src/ui/views/weights/pictures.c src/ui/views/weights/pictures.h
libmlpscope_a_SOURCES += src/ui/views/weights/readout.c src/ui/views/weights/readout.h

check_PROGRAMS += tests/ui/test_overview tests/ui/test_step tests/ui/test_weights
THREAD_TESTS += tests/ui/test_overview tests/ui/test_step tests/ui/test_weights
check_PROGRAMS += tests/ui/test_fit tests/ui/test_runs tests/ui/test_landscape
THREAD_TESTS += tests/ui/test_runs tests/ui/test_landscape
