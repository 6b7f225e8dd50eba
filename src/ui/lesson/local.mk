libmlpscope_a_SOURCES += src/ui/lesson/card.c
libmlpscope_a_SOURCES += src/ui/lesson/fact.c src/ui/lesson/fact.h
libmlpscope_a_SOURCES += src/ui/lesson/guide.c src/ui/lesson/guide.h
libmlpscope_a_SOURCES += src/ui/lesson/guide_private.h
libmlpscope_a_SOURCES += src/ui/lesson/hidden.c src/ui/lesson/hidden.h
libmlpscope_a_SOURCES += src/ui/lesson/keyfile.c src/ui/lesson/keyfile.h
libmlpscope_a_SOURCES += src/ui/lesson/lesson.h
libmlpscope_a_SOURCES += src/ui/lesson/menu.c
libmlpscope_a_SOURCES += src/ui/lesson/off_script.c
libmlpscope_a_SOURCES += src/ui/lesson/open.c
libmlpscope_a_SOURCES += src/ui/lesson/panel.c src/ui/lesson/panel.h
libmlpscope_a_SOURCES += src/ui/lesson/prose.c src/ui/lesson/prose.h
libmlpscope_a_SOURCES += src/ui/lesson/read.c src/ui/lesson/read.h
libmlpscope_a_SOURCES += src/ui/lesson/read_run.c
libmlpscope_a_SOURCES += src/ui/lesson/read_words.c
libmlpscope_a_SOURCES += src/ui/lesson/reader.h
libmlpscope_a_SOURCES += src/ui/lesson/strokes.c
libmlpscope_a_SOURCES += src/ui/lesson/wording.c src/ui/lesson/wording.h

check_PROGRAMS += tests/ui/lesson/test_lesson_claims
check_PROGRAMS += tests/ui/lesson/test_lesson_file
check_PROGRAMS += tests/ui/lesson/test_lessons
THREAD_TESTS += tests/ui/lesson/test_lessons

# The built-in lessons, in the order in which to take them.
EMBEDDED += data/lessons/backprop.lesson
EMBEDDED += data/lessons/xor.lesson
EMBEDDED += data/lessons/rate.lesson
EMBEDDED += data/lessons/momentum.lesson
EMBEDDED += data/lessons/overfitting.lesson
EMBEDDED += data/lessons/hidden.lesson
EMBEDDED += data/lessons/scaling.lesson
EMBEDDED += data/lessons/batch.lesson
EMBEDDED += data/lessons/encoder.lesson
EMBEDDED += data/lessons/vanishing.lesson
EMBEDDED += data/lessons/symmetry.lesson
EMBEDDED += data/lessons/kfold.lesson
