libmlpscope_a_SOURCES += src/cli/worksheet/handout.c src/cli/worksheet/handout.h
libmlpscope_a_SOURCES += src/cli/worksheet/latex.c src/cli/worksheet/latex.h
libmlpscope_a_SOURCES += src/cli/worksheet/numbers.c src/cli/worksheet/numbers.h
libmlpscope_a_SOURCES += src/cli/worksheet/worksheet.c src/cli/worksheet/worksheet.h

check_PROGRAMS += tests/cli/worksheet/test_equations
check_PROGRAMS += tests/cli/worksheet/test_step
