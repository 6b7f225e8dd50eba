#include "data/prepare/feature.h"

void feature_fit_scale(Feature *feature, const Summary *summary, Scale scale)
{
    const double range = summary->max - summary->min;
    if (scale == SCALE_NONE) {
        feature->multiplier = 1;
    } else if (range == 0) {
        feature->offset = summary->min; /* and no multiplier: there is nothing to learn from it */
    } else if (scale == SCALE_STANDARD) {
        feature->offset = summary->mean;
        feature->multiplier = 1 / sqrt(summary->variance);
    } else {
        feature->offset = scale == SCALE_UNIT ? summary->min : summary->min + range / 2;
        feature->multiplier = (scale == SCALE_UNIT ? 1 : 2) / range;
    }
}

int feature_width(const Feature *feature)
{
    return feature->levels ? feature->levels->count + feature->levels->has_missing : 1;
}

static void tally_categories(const Feature *feature, const Table *table, RowSet rows,
                             CellTally *tally)
{
    const Column *column = &table->columns[feature->column];
    g_autofree int *levels = levels_of_codes(feature->levels, column);
    g_autofree size_t *counts = count_words(table, feature->column, rows);
    for (uint32_t code = 0; code < column_code_count(column); code++) {
        if (levels[code] >= 0 || counts[code] == 0)
            continue;
        tally->unseen += counts[code];
        if (!tally->first_unseen)
            tally->first_unseen = g_strdup(
                text_excerpt(code >= WORD_FIRST ? column_word(column, code)->text : "?").text);
    }
}

void feature_tally(const Feature *feature, const Table *table, RowSet rows, CellTally *tally)
{
    if (feature->levels) {
        tally_categories(feature, table, rows, tally);
        return;
    }
    const double width = feature->max - feature->min;
    const double low = feature->min - width, high = feature->max + width;
    for (size_t i = 0; i < rows.count; i++) {
        const double value = table_number(table, row_at(rows, i), feature->column);
        tally->filled += isnan(value) != 0;
        tally->far_out += value < low || value > high;
    }
}
