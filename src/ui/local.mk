libmlpscope_a_SOURCES += src/ui/advisor.c src/ui/advisor.h
libmlpscope_a_SOURCES += src/ui/app.c src/ui/app.h
libmlpscope_a_SOURCES += src/ui/core.h
libmlpscope_a_SOURCES += src/ui/enlarge.c src/ui/enlarge.h
libmlpscope_a_SOURCES += src/ui/frame.c
libmlpscope_a_SOURCES += src/ui/layout.c src/ui/layout.h
libmlpscope_a_SOURCES += src/ui/loop.c src/ui/loop.h
libmlpscope_a_SOURCES += src/ui/pins.c src/ui/pins.h
libmlpscope_a_SOURCES += src/ui/screen.c src/ui/screen.h
libmlpscope_a_SOURCES += src/ui/throttle.c src/ui/throttle.h
libmlpscope_a_SOURCES += src/ui/view.c src/ui/view.h

libmlpscope_a_SOURCES += src/ui/files/files.c src/ui/files/files.h
libmlpscope_a_SOURCES += src/ui/files/known_runs.c src/ui/files/known_runs.h
libmlpscope_a_SOURCES += src/ui/files/paths.c src/ui/files/paths.h
libmlpscope_a_SOURCES += src/ui/files/writer.c src/ui/files/writer.h

libmlpscope_a_SOURCES += src/ui/keys/action.c src/ui/keys/action.h
libmlpscope_a_SOURCES += src/ui/keys/dispatch.c
libmlpscope_a_SOURCES += src/ui/keys/fit.h
libmlpscope_a_SOURCES += src/ui/keys/general.c src/ui/keys/general.h
libmlpscope_a_SOURCES += src/ui/keys/landscape.h
libmlpscope_a_SOURCES += src/ui/keys/lesson.h
libmlpscope_a_SOURCES += src/ui/keys/network.h
libmlpscope_a_SOURCES += src/ui/keys/overview.h
libmlpscope_a_SOURCES += src/ui/keys/runs.h
libmlpscope_a_SOURCES += src/ui/keys/step.h
libmlpscope_a_SOURCES += src/ui/keys/tables.h
libmlpscope_a_SOURCES += src/ui/keys/weights.h

libmlpscope_a_SOURCES += src/ui/player/pace.c src/ui/player/pace.h
libmlpscope_a_SOURCES += src/ui/player/player.c src/ui/player/player.h
libmlpscope_a_SOURCES += src/ui/player/player_private.h
libmlpscope_a_SOURCES += src/ui/player/player_work.c
libmlpscope_a_SOURCES += src/ui/player/restart.c src/ui/player/restart.h
libmlpscope_a_SOURCES += src/ui/player/snapshot.c src/ui/player/snapshot.h
libmlpscope_a_SOURCES += src/ui/player/trainer.c src/ui/player/trainer.h

libmlpscope_a_SOURCES += src/ui/threads/job.c src/ui/threads/job.h
libmlpscope_a_SOURCES += src/ui/threads/live_picture.c src/ui/threads/live_picture.h
libmlpscope_a_SOURCES += src/ui/threads/mailbox.c src/ui/threads/mailbox.h
libmlpscope_a_SOURCES += src/ui/threads/monitor.c src/ui/threads/monitor.h

check_PROGRAMS += tests/ui/test_drawing
check_PROGRAMS += tests/ui/test_layout
check_PROGRAMS += tests/ui/test_random_events
check_PROGRAMS += tests/ui/test_saving
check_PROGRAMS += tests/ui/test_steering
check_PROGRAMS += tests/ui/test_terminal
THREAD_TESTS += tests/ui/test_random_events
THREAD_TESTS += tests/ui/test_saving
THREAD_TESTS += tests/ui/test_steering
