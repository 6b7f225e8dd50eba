libmlpscope_a_SOURCES += src/cli/command.c src/cli/command.h
libmlpscope_a_SOURCES += src/cli/log.c src/cli/log.h
libmlpscope_a_SOURCES += src/cli/open_run.c src/cli/open_run.h
libmlpscope_a_SOURCES += src/cli/outputs.c src/cli/outputs.h
libmlpscope_a_SOURCES += src/cli/progress.c src/cli/progress.h
libmlpscope_a_SOURCES += src/cli/report.c src/cli/report.h
libmlpscope_a_SOURCES += src/cli/scores.c
libmlpscope_a_SOURCES += src/cli/commands/check.c
libmlpscope_a_SOURCES += src/cli/commands/describe.c
libmlpscope_a_SOURCES += src/cli/commands/export.c
libmlpscope_a_SOURCES += src/cli/commands/homework.c
libmlpscope_a_SOURCES += src/cli/commands/kfold.c
libmlpscope_a_SOURCES += src/cli/commands/lesson.c
libmlpscope_a_SOURCES += src/cli/commands/predict.c
libmlpscope_a_SOURCES += src/cli/commands/report.c
libmlpscope_a_SOURCES += src/cli/commands/screen.c src/cli/commands/screen.h
libmlpscope_a_SOURCES += src/cli/commands/step.c
libmlpscope_a_SOURCES += src/cli/commands/sweep.c
libmlpscope_a_SOURCES += src/cli/commands/train.c
libmlpscope_a_SOURCES += src/cli/usage/arguments.c src/cli/usage/arguments.h
libmlpscope_a_SOURCES += src/cli/usage/completion.c
libmlpscope_a_SOURCES += src/cli/usage/help.c src/cli/usage/help.h

check_PROGRAMS += tests/cli/commands/test_predict_rows
check_PROGRAMS += tests/cli/commands/test_studies
check_PROGRAMS += tests/cli/commands/test_train

if CAN_RUN_PROGRAM
bashcompletiondir = $(datadir)/bash-completion/completions
bashcompletion_DATA = completion/mlpscope
zshcompletion_DATA = completion/_mlpscope
CLEANFILES += completion/mlpscope completion/_mlpscope
endif

completion/mlpscope: src/mlpscope$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && src/mlpscope --completion bash >$@
completion/_mlpscope: src/mlpscope$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completion && src/mlpscope --completion zsh >$@
