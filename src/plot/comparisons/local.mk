libmlpscope_a_SOURCES += src/plot/comparisons/folds.c src/plot/comparisons/folds.h
libmlpscope_a_SOURCES += src/plot/comparisons/overlay.c src/plot/comparisons/overlay.h
libmlpscope_a_SOURCES += src/plot/comparisons/pins.c src/plot/comparisons/pins.h
libmlpscope_a_SOURCES += src/plot/comparisons/ranking.c src/plot/comparisons/ranking.h
libmlpscope_a_SOURCES += src/plot/comparisons/search_ranking.c src/plot/comparisons/search_ranking.h
