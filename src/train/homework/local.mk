libmlpscope_a_SOURCES += src/train/homework/grade.c src/train/homework/grade.h
libmlpscope_a_SOURCES += src/train/homework/homework.c src/train/homework/homework.h
libmlpscope_a_SOURCES += src/train/homework/mistakes.c src/train/homework/mistakes.h
libmlpscope_a_SOURCES += src/train/homework/readme.c
libmlpscope_a_SOURCES += src/train/homework/solver.c src/train/homework/solver.h
libmlpscope_a_SOURCES += src/train/homework/weights.c src/train/homework/weights.h

check_PROGRAMS += tests/train/homework/test_homework
EXTRA_DIST += tests/train/homework/student.py
