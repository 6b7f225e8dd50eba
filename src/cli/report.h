/* The report gives the result of a run, as text for people or as JSON for programs. The run must
 * come from run_concluded. */
#pragma once

#include "train/run/run.h"

/* What was read and the settings used: the top of every report. */
void report_setup(GString *out, const Run *run);
void report_data(GString *out, const Problem *problem); /* its two halves */
void report_settings(GString *out, const Run *run);

/* Why it stopped, and the kept weights' figures on each set. */
void report_result(GString *out, const Run *run, Stop stop, double seconds);

/* The object that `train --json` prints. */
json_t *report_json(const Run *run, Stop stop, double seconds);

/* Wrapped text beside a label. It may hold users' text. */
void report_paragraph(GString *out, const char *label, const char *format, ...) G_GNUC_PRINTF(3, 4);

void cli_print_json(const json_t *value);

/* The whole report, or its JSON, on standard output. */
void cli_print_result(const Run *run, Stop stop, double seconds, gboolean as_json);
