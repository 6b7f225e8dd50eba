libmlpscope_a_SOURCES += src/ui/lesson/card.c
libmlpscope_a_SOURCES += src/ui/lesson/guide.c src/ui/lesson/guide.h src/ui/lesson/guide_private.h
libmlpscope_a_SOURCES += src/ui/lesson/keystrokes.c src/ui/lesson/keystrokes.h
libmlpscope_a_SOURCES += src/ui/lesson/lesson.c src/ui/lesson/lesson.h
libmlpscope_a_SOURCES += src/ui/lesson/panel.c src/ui/lesson/panel.h
libmlpscope_a_SOURCES += src/ui/lesson/prose.c src/ui/lesson/prose.h
libmlpscope_a_SOURCES += src/ui/lesson/read.c src/ui/lesson/read.h
libmlpscope_a_SOURCES += src/ui/lesson/read_run.c src/ui/lesson/read_run.h

check_PROGRAMS += tests/ui/lesson/test_lesson_claims
check_PROGRAMS += tests/ui/lesson/test_lesson_file
check_PROGRAMS += tests/ui/lesson/test_lessons
THREAD_TESTS += tests/ui/lesson/test_lessons
