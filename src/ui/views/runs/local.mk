libmlpscope_a_SOURCES += src/ui/views/runs.c src/ui/views/runs.h
libmlpscope_a_SOURCES += src/ui/views/runs/kfold_page.c
libmlpscope_a_SOURCES += src/ui/views/runs/page.h
libmlpscope_a_SOURCES += src/ui/views/runs/page_draw.c src/ui/views/runs/page_draw.h
libmlpscope_a_SOURCES += src/ui/views/runs/pinned_page.c
libmlpscope_a_SOURCES += src/ui/views/runs/study_page.c src/ui/views/runs/study_page.h
libmlpscope_a_SOURCES += src/ui/views/runs/sweep_page.c

check_PROGRAMS += tests/ui/views/test_runs
THREAD_TESTS += tests/ui/views/test_runs
