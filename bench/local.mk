# make bench [BENCH='online batch'] [PYTHON=/path/to/python]: see docs/speed.md.
PYTHON = python3
EXTRA_PROGRAMS = bench/peak
bench_peak_CFLAGS = $(AM_CFLAGS) -O2 -ffp-contract=fast
bench_peak_LDADD = $(PROGRAM_LIBS)
CLEANFILES += bench/peak
EXTRA_DIST += bench/accuracy.py bench/bench.py bench/commands.py bench/measure.py bench/peers.py \
	bench/screen.py bench/terminal.py bench/training.py

bench: src/mlpscope bench/peak
	@stage=$$(mktemp -d) && trap 'rm -rf "$$stage"' EXIT && \
	$(MAKE) -s install-binPROGRAMS DESTDIR="$$stage" >/dev/null && \
	PATH="$$stage$(bindir):$(abs_builddir)/bench:$$PATH" $(PYTHON) -B $(srcdir)/bench/bench.py $(BENCH)
.PHONY: bench
