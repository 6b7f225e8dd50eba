/* A study job runs k-fold or a sweep in the background, and reports as it goes. */
#pragma once

#include "plot/chart/text_table.h"
#include "train/study/kfold.h"
#include "train/study/sweep.h"
#include "ui/app.h"

typedef struct StudyJob StudyJob;

typedef struct {
    guint serial;
    const Snapshot *origin; /* the run whose data and settings it started from */
    Options options;
    char *failure; /* or else a table, and one of the two results */
    TextTable *table;
    KfoldResults *kfold;
    SweepResults *sweep;
} StudyReport;

StudyJob *study_job_new(App *app);
void study_job_free(StudyJob *job);

/* A sweep if the options vary anything, and otherwise k-fold, on the snapshot's data. */
void study_job_start(StudyJob *job, const Snapshot *snapshot, const Options *options);
void study_job_stop(StudyJob *job);
gboolean study_job_busy(StudyJob *job);

/* The latest report of the latest study, good until the next call; NULL until there is one. When
 * there is no table to show, says why in `caption`, which is `welcome` if nothing has started. */
const StudyReport *study_job_report(StudyJob *job, const char *welcome, GString *caption);
