/* The K-fold and Sweep pages share this state. It runs their study in the background, which reports
 * as it goes. */
#pragma once

#include "plot/chart/text_table.h"
#include "train/study/kfold.h"
#include "train/study/sweep.h"
#include "ui/app.h"
#include "ui/threads/job.h"

typedef struct {
    guint serial;
    gboolean is_kfold;      /* otherwise it is a sweep */
    const Snapshot *origin; /* the run whose data and settings it started from */
    Options options;
    char *failure; /* or else a table, and one of the two results */
    TextTable *table;
    KfoldResults *kfold;
    SweepResults *sweep;
} StudyReport;

typedef struct {
    Job *job;
    guint serial;                     /* of the latest study */
    const StudyReport *report;        /* its latest report, or NULL */
    const char *text, *source;        /* what the user last typed, and on what data; interned */
    int shown_row, shown_combination; /* a sweep's selection, as of the latest table */
} StudyPage;

void *study_page_new(App *app);
void study_page_free(void *page);

/* Starts k-fold or a sweep on the snapshot's data. A sweep that varies nothing is the search. */
void study_page_start(StudyPage *page, const Snapshot *snapshot, const Options *options,
                      gboolean is_kfold);

/* Updates `report`. If that is NULL, `caption` says why, or is `welcome` if nothing has started. */
void study_page_refresh(StudyPage *page, const char *welcome, GString *caption);

/* The key that stops a study works while it is busy, and Enter once there is something to adopt. */
gboolean study_page_offers(void *page, Action action, int row);
