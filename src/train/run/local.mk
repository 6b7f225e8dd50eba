libmlpscope_a_SOURCES += src/train/run/command_line.c src/train/run/command_line.h
libmlpscope_a_SOURCES += src/train/run/history.c src/train/run/history.h
libmlpscope_a_SOURCES += src/train/run/run.c src/train/run/run.h
libmlpscope_a_SOURCES += src/train/run/run_change.c
libmlpscope_a_SOURCES += src/train/run/run_private.h
libmlpscope_a_SOURCES += src/train/run/run_start.c
libmlpscope_a_SOURCES += src/train/run/timeline.c src/train/run/timeline.h

check_PROGRAMS += tests/train/run/test_history
check_PROGRAMS += tests/train/run/test_run
check_PROGRAMS += tests/train/run/test_timeline
