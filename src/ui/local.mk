libmlpscope_a_SOURCES += src/ui/action.c src/ui/action.h
libmlpscope_a_SOURCES += src/ui/advisor.c src/ui/advisor.h
libmlpscope_a_SOURCES += src/ui/app.c src/ui/app.h
libmlpscope_a_SOURCES += src/ui/core.h
libmlpscope_a_SOURCES += src/ui/dispatch.c
libmlpscope_a_SOURCES += src/ui/enlarge.c src/ui/enlarge.h
libmlpscope_a_SOURCES += src/ui/frame.c
libmlpscope_a_SOURCES += src/ui/general.c src/ui/general.h
libmlpscope_a_SOURCES += src/ui/layout.c src/ui/layout.h
libmlpscope_a_SOURCES += src/ui/loop.c src/ui/loop.h
libmlpscope_a_SOURCES += src/ui/pace.c src/ui/pace.h
libmlpscope_a_SOURCES += src/ui/pins.c src/ui/pins.h
libmlpscope_a_SOURCES += src/ui/restart.c src/ui/restart.h
libmlpscope_a_SOURCES += src/ui/screen.c src/ui/screen.h
libmlpscope_a_SOURCES += src/ui/snapshot.c src/ui/snapshot.h
libmlpscope_a_SOURCES += src/ui/tables.c src/ui/tables.h
libmlpscope_a_SOURCES += src/ui/view.c src/ui/view.h

libmlpscope_a_SOURCES += src/ui/keys/fit.h
libmlpscope_a_SOURCES += src/ui/keys/landscape.h
libmlpscope_a_SOURCES += src/ui/keys/lesson.h
libmlpscope_a_SOURCES += src/ui/keys/network.h
libmlpscope_a_SOURCES += src/ui/keys/overview.h
libmlpscope_a_SOURCES += src/ui/keys/runs.h
libmlpscope_a_SOURCES += src/ui/keys/step.h
libmlpscope_a_SOURCES += src/ui/keys/weights.h

libmlpscope_a_SOURCES += src/ui/bars/bars.h
libmlpscope_a_SOURCES += src/ui/bars/editor.c src/ui/bars/editor.h
libmlpscope_a_SOURCES += src/ui/bars/keys.c
libmlpscope_a_SOURCES += src/ui/bars/status.c
libmlpscope_a_SOURCES += src/ui/bars/top.c

libmlpscope_a_SOURCES += src/ui/dialogs/browser.c src/ui/dialogs/browser.h
libmlpscope_a_SOURCES += src/ui/dialogs/columns.c src/ui/dialogs/columns.h
libmlpscope_a_SOURCES += src/ui/dialogs/dialog.c src/ui/dialogs/dialog.h
libmlpscope_a_SOURCES += src/ui/dialogs/drawing.c src/ui/dialogs/drawing.h
libmlpscope_a_SOURCES += src/ui/dialogs/help.c src/ui/dialogs/help.h
libmlpscope_a_SOURCES += src/ui/dialogs/menu.c
libmlpscope_a_SOURCES += src/ui/dialogs/open.c src/ui/dialogs/open.h
libmlpscope_a_SOURCES += src/ui/dialogs/page.c
libmlpscope_a_SOURCES += src/ui/dialogs/prompt.c
libmlpscope_a_SOURCES += src/ui/dialogs/sketch.c src/ui/dialogs/sketch.h

libmlpscope_a_SOURCES += src/ui/files/files.c src/ui/files/files.h
libmlpscope_a_SOURCES += src/ui/files/known_runs.c src/ui/files/known_runs.h
libmlpscope_a_SOURCES += src/ui/files/paths.c src/ui/files/paths.h
libmlpscope_a_SOURCES += src/ui/files/writer.c src/ui/files/writer.h

libmlpscope_a_SOURCES += src/ui/threads/job.c src/ui/threads/job.h
libmlpscope_a_SOURCES += src/ui/threads/live_picture.c src/ui/threads/live_picture.h
libmlpscope_a_SOURCES += src/ui/threads/mailbox.c src/ui/threads/mailbox.h
libmlpscope_a_SOURCES += src/ui/threads/monitor.c src/ui/threads/monitor.h
libmlpscope_a_SOURCES += src/ui/threads/player.c src/ui/threads/player.h
libmlpscope_a_SOURCES += src/ui/threads/player_private.h
libmlpscope_a_SOURCES += src/ui/threads/player_work.c
libmlpscope_a_SOURCES += src/ui/threads/trainer.c src/ui/threads/trainer.h

check_PROGRAMS += tests/ui/test_drawing
check_PROGRAMS += tests/ui/test_layout
check_PROGRAMS += tests/ui/test_random_events
check_PROGRAMS += tests/ui/test_saving
check_PROGRAMS += tests/ui/test_steering
check_PROGRAMS += tests/ui/test_terminal
THREAD_TESTS += tests/ui/test_random_events
THREAD_TESTS += tests/ui/test_saving
THREAD_TESTS += tests/ui/test_steering
