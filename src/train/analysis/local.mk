libmlpscope_a_SOURCES += src/train/analysis/advice.c src/train/analysis/advice.h
libmlpscope_a_SOURCES += src/train/analysis/causes.c src/train/analysis/causes.h
libmlpscope_a_SOURCES += src/train/analysis/diagnosis.c src/train/analysis/diagnosis.h
libmlpscope_a_SOURCES += src/train/analysis/metrics.c src/train/analysis/metrics.h
libmlpscope_a_SOURCES += src/train/analysis/plane.c src/train/analysis/plane.h
libmlpscope_a_SOURCES += src/train/analysis/principal.c src/train/analysis/principal.h
libmlpscope_a_SOURCES += src/train/analysis/remedy.c src/train/analysis/remedy.h
libmlpscope_a_SOURCES += src/train/analysis/roc.c src/train/analysis/roc.h
libmlpscope_a_SOURCES += src/train/analysis/trail.c src/train/analysis/trail.h
libmlpscope_a_SOURCES += src/train/analysis/trial.c src/train/analysis/trial.h

check_PROGRAMS += tests/train/analysis/test_advice
check_PROGRAMS += tests/train/analysis/test_diagnosis
check_PROGRAMS += tests/train/analysis/test_metrics
