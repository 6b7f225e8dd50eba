# Each folder lists its own sources and tests in a local.mk.

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wno-format-nonliteral -Wvla -Wundef -Wwrite-strings -Wfloat-conversion
# Asking for a standard, as _XOPEN_SOURCE does, would hide SIGWINCH and more on the BSDs and macOS.
FEATURES = -D_GNU_SOURCE -DNCURSES_WIDECHAR=1
AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests $(FEATURES) $(LIBRARY_CPPFLAGS)
# Only the kernel says where a product and a sum are fused, so that all compilers round alike.
AM_CFLAGS = -std=c11 -ffp-contract=off -pthread $(WARNINGS) $(WERROR)
ARFLAGS = cr
PROGRAM_LIBS = libmlpscope.a $(DEPS_LIBS) $(CURSES_LIBS)

bin_PROGRAMS = src/mlpscope
src_mlpscope_SOURCES = src/main.c
src_mlpscope_LDADD = $(PROGRAM_LIBS)

noinst_LIBRARIES = libmlpscope.a
libmlpscope_a_SOURCES =
nodist_libmlpscope_a_SOURCES = embedded-files.c

nobase_dist_doc_DATA = README.md
EMBEDDED =
EXTRA_DIST = LICENSE bootstrap build-aux/bundle build-aux/check-systems build-aux/embed \
	$(EMBEDDED)
EXTRA_DIST += bench/lab.py build-aux/make-pictures
CLEANFILES = embedded-files.c

embedded-files.c: build-aux/embed $(EMBEDDED) Makefile
	$(AM_V_GEN)(cd $(srcdir) && $(SHELL) build-aux/embed $(EMBEDDED)) >$@.tmp && mv $@.tmp $@

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES =
check_PROGRAMS =
THREAD_TESTS =
LDADD = tests/libsupport.a $(PROGRAM_LIBS) $(TEST_LIBS)
TESTS = $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = export MLPSCOPE='$(abs_builddir)/src/mlpscope' MLPSCOPE_SOURCE='$(abs_srcdir)' \
	LSAN_OPTIONS='suppressions=$(abs_srcdir)/tests/support/leaks.supp:print_suppressions=0';

# cmocka's own count of tests, added up over the suites that make check last ran.
check-count:
	@cat $(TEST_LOGS) | awk '/^\[ RUN / { run++ } /^\[ +OK \]/ { ok++ } /^\[ +SKIPPED \] [a-z]/ { skips++ } \
	END { printf "%d passed, %d failed, %d skipped\n", ok, run - ok - skips / 2, skips / 2 }'

# The suites that use several threads, for the thread sanitizer.
check-threads: $(bin_PROGRAMS) $(check_LIBRARIES) $(THREAD_TESTS)
	$(MAKE) $(AM_MAKEFLAGS) check-TESTS TESTS='$(THREAD_TESTS)' check_PROGRAMS=

# One archive that runs on other Linux machines, with nothing installed there.
bundle: src/mlpscope
	$(SHELL) $(srcdir)/build-aux/bundle src/mlpscope $(srcdir) "$(distdir)-linux-$$(uname -m)"

print-flags:
	@echo $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(AM_CFLAGS)
.PHONY: bundle check-count check-threads print-flags

include src/base/local.mk
include src/data/local.mk
include src/net/local.mk
include src/train/settings/local.mk
include src/train/json/local.mk
include src/train/run/local.mk
include src/train/saved/local.mk
include src/train/analysis/local.mk
include src/train/worked/local.mk
include src/train/study/local.mk
include src/train/homework/local.mk
include src/train/export/local.mk
include src/plot/chart/local.mk
include src/plot/figures/local.mk
include src/plot/comparisons/local.mk
include src/plot/render/local.mk
include src/lesson/local.mk
include src/term/local.mk
include src/ui/local.mk
include src/ui/bars/local.mk
include src/ui/dialogs/local.mk
include src/ui/draw/local.mk
include src/ui/pictures/local.mk
include src/ui/lesson/local.mk
include src/ui/views/local.mk
include src/cli/local.mk
include src/cli/worksheet/local.mk
include tests/support/local.mk
include man/local.mk
include docs/local.mk
include bench/local.mk
include fuzz/local.mk
