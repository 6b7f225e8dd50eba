/* A figure is written as a PNG, SVG or PDF file. The path's extension chooses which. */
#pragma once

#include "plot/chart/chart.h"

/* Finds out, leaving nothing behind, whether the format is known and the file can be written. */
gboolean figure_check_path(const char *path, GError **error);

/* Replaces the file in one step. Any thread may call it. */
gboolean figure_write(const Figure *figure, const char *path, GError **error);
