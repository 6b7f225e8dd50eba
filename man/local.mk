dist_man_MANS = man/mlpscope.1 man/mlpscope.5 man/mlpscope-lesson.5
check_PROGRAMS += tests/docs/test_manual

# Rewrites the parts of mlpscope.1 that come from the tables of commands, settings and actions.
update-man: tests/docs/test_manual$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) tests/docs/test_manual$(EXEEXT) --update
.PHONY: update-man
