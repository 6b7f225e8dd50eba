tests_libsupport_a_SOURCES += tests/support/check.h
tests_libsupport_a_SOURCES += tests/support/charts.c tests/support/charts.h
tests_libsupport_a_SOURCES += tests/support/program.c tests/support/program.h
tests_libsupport_a_SOURCES += tests/support/screen.c tests/support/screen.h
tests_libsupport_a_SOURCES += tests/support/terminal.c tests/support/terminal.h
tests_libsupport_a_SOURCES += tests/support/runs.c tests/support/runs.h
EXTRA_DIST += tests/support/leaks.supp
