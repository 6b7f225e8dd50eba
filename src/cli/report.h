/* The report gives the result of a run, as text for people or as JSON for programs. The run must
 * come from run_concluded. */
#pragma once

#include "train/analysis/metrics.h"
#include "train/run/run.h"

/* What a report says of a run that has ended. */
typedef struct {
    const Run *run;
    Stop stop;
    double seconds;           /* of training; NaN for a saved run */
    Metrics *sets[SET_COUNT]; /* of the kept weights; NULL for an empty set */
    gboolean is_partial;      /* Some sets have only the figures of the run's curve. */
    GPtrArray *findings;      /* of Finding, the most important first */
} RunReport;

/* Measures the scores, and gathers the findings that need no trials. */
RunReport report_new(const Run *run, Stop stop, double seconds);
void report_clear(RunReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunReport, report_clear)

/* If the run did badly, tries remedies on copies of it and adds what they showed. */
void report_add_advice(RunReport *report, gboolean was_loaded);

/* Prints the report on standard output. */
void report_print(const RunReport *report, gboolean as_json);

/* The object that `train --json` prints. */
json_t *report_json(const RunReport *report);
void cli_print_json(const json_t *value);

/* FALSE, with the message, for a run that diverged or was interrupted. */
gboolean cli_check_stop(const Run *run, Stop stop, GError **error);

/* --- Parts of the report, which other commands print too. */

/* Appends wrapped text beside a label. The text may come from the user's data. */
void report_paragraph(GString *out, const char *label, const char *format, ...) G_GNUC_PRINTF(3, 4);

void report_data(GString *out, const Problem *problem);
void report_settings(GString *out, const Run *run);
void report_scores(GString *out, const RunReport *report);

/* Appends a blank line and the findings, unless there are none. */
void report_findings(GString *out, const GPtrArray *findings);
json_t *findings_json(const GPtrArray *findings);
