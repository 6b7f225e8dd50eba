/* These functions write a trained network in a form that needs no mlpscope: as an ONNX model, or as
 * one C file. The file's extension chooses. Both take a row in the units of the data file, and give
 * the same answers as predict. */
#pragma once

#include "train/run/run.h"

/* Whether the name ends in .onnx or .c. */
gboolean export_knows(const char *path);

/* Each writes the kept weights, of a run or of a saved run, to `path`. export_saved_run sets
 * *warning, to be freed, if the input's floats are too coarse for a column. */
gboolean export_run(const Run *run, const char *path, GError **error);
gboolean export_saved_run(const char *run_path, const char *path, char **warning, GError **error);
