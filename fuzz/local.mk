# A target NAME is fuzz/fuzz_NAME.c, with first inputs in fuzz/seeds/NAME.
# To run some: make fuzz FUZZ_TARGETS='arff idx' FUZZ_SECONDS=600
FUZZ_CC = clang
FUZZ_SECONDS = 60
FUZZ_TARGETS =

EXTRA_DIST += fuzz/run fuzz/fuzz.h fuzz/readers.c fuzz/seeds
EXTRA_DIST += fuzz/fuzz_arff.c fuzz/fuzz_fann.c fuzz/fuzz_idx.c fuzz/fuzz_lesson.c
EXTRA_DIST += fuzz/fuzz_libsvm.c fuzz/fuzz_saved.c fuzz/fuzz_table.c fuzz/fuzz_workbook.c

fuzz: embedded-files.c config.h
	@CC='$(FUZZ_CC)' FLAGS='$(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(AM_CFLAGS)' \
	LIBS='$(DEPS_LIBS) $(CURSES_LIBS) $(LIBS)' SOURCES='$(libmlpscope_a_SOURCES)' \
	$(SHELL) $(srcdir)/fuzz/run '$(srcdir)' $(FUZZ_SECONDS) $(FUZZ_TARGETS)
.PHONY: fuzz
