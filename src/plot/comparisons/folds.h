/* K-fold results, finished or not, as a chart and as a table. */
#pragma once

#include "plot/chart/text_table.h"
#include "plot/comparisons/overlay.h"
#include "train/study/kfold.h"

/* Each fold's validation curve with its best epoch, and the mean of those epochs. Unless a fold is
 * chosen, it also has the folds' mean curve and the final network's training curve. `like` is any
 * run of the same problem and settings. */
Chart *folds_chart(const KfoldResults *results, const Run *like, CurveOptions options,
                   OverlayFocus focus);

/* "5 folds of iris, 4-8-3: loss 0.0731 ± 0.012, accuracy 96.7% ± 1.9%" */
char *folds_title(const KfoldResults *results, const Run *like);

/* A row for each fold, and then their mean and their spread. */
TextTable *folds_table(const KfoldResults *results, Task task);
