libmlpscope_a_SOURCES += src/train/run/advance.c
libmlpscope_a_SOURCES += src/train/run/change.c
libmlpscope_a_SOURCES += src/train/run/checkpoints.c src/train/run/checkpoints.h
libmlpscope_a_SOURCES += src/train/run/command_line.c src/train/run/command_line.h
libmlpscope_a_SOURCES += src/train/run/history.c src/train/run/history.h
libmlpscope_a_SOURCES += src/train/run/mark.c src/train/run/mark.h
libmlpscope_a_SOURCES += src/train/run/run.c src/train/run/run.h
libmlpscope_a_SOURCES += src/train/run/run_private.h
libmlpscope_a_SOURCES += src/train/run/schedule.c
libmlpscope_a_SOURCES += src/train/run/scoring.c
libmlpscope_a_SOURCES += src/train/run/shared_net.c src/train/run/shared_net.h
libmlpscope_a_SOURCES += src/train/run/start.c
libmlpscope_a_SOURCES += src/train/run/timeline.c src/train/run/timeline.h

check_PROGRAMS += tests/train/run/test_history
check_PROGRAMS += tests/train/run/test_run
check_PROGRAMS += tests/train/run/test_timeline
