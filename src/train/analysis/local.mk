libmlpscope_a_SOURCES += src/train/analysis/diagnosis.c src/train/analysis/diagnosis.h
libmlpscope_a_SOURCES += src/train/analysis/metrics.c src/train/analysis/metrics.h
libmlpscope_a_SOURCES += src/train/analysis/plane.c src/train/analysis/plane.h
libmlpscope_a_SOURCES += src/train/analysis/roc.c src/train/analysis/roc.h
libmlpscope_a_SOURCES += src/train/analysis/trail.c src/train/analysis/trail.h

check_PROGRAMS += tests/train/analysis/test_diagnosis
check_PROGRAMS += tests/train/analysis/test_metrics
