#include "data/prepare/entry.h"

#include "base/error.h"

#include <float.h>
#include <stdio.h>

#define MISSING "?"
#define MOST_LISTED 60 /* columns of a message that lists categories */

static double nudge_step(const Problem *problem, const Feature *feature, int first)
{
    const Summary *summary = &problem->dataset->columns[feature->column].summary;
    const double span = fmax(summary->max - summary->min, problem->input_scaling[first].factor);
    return pow(10, floor(log10(span / 5)));
}

GArray *entries_new(const Problem *problem)
{
    const Encoder *encoder = problem->encoder;
    const gboolean averaged = encoder->downsample > 1;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (int first = 0; first < problem->inputs - problem->derived;) {
        const Feature *feature = &encoder->features[averaged ? 0 : entries->len];
        const Entry entry = {problem,
                             averaged ? problem->input_names[first]
                                      : problem->dataset->columns[feature->column].name,
                             feature, first,
                             feature->levels ? 0 : nudge_step(problem, feature, first)};
        g_array_append_val(entries, entry);
        first += feature_width(feature);
    }
    return entries;
}

/* −1 for a category that training never saw. */
static int level_in(const Entry *entry, const float *x)
{
    for (int level = 0; level < feature_width(entry->feature); level++)
        if (x[entry->first + level] == feature_scale(entry->feature, 1))
            return level;
    return -1;
}

static const char *level_name(const Entry *entry, int level)
{
    const Levels *levels = entry->feature->levels;
    return level < levels->count ? levels->names[level] : MISSING;
}

static void set_level(const Entry *entry, int chosen, float *x)
{
    for (int level = 0; level < feature_width(entry->feature); level++)
        x[entry->first + level] = feature_scale(entry->feature, level == chosen);
}

/* The shortest decimal within what single precision lost: 5.1, and not 5.0999999. */
static double number_in(const Entry *entry, const float *x)
{
    const Feature *feature = entry->feature;
    const double shift = feature->multiplier != 0 ? x[entry->first] / feature->multiplier : 0;
    const double value = feature->offset + shift;
    const double slack = FLT_EPSILON * (fabs(value) / 2 + fabs(shift));
    double rounded = 0;
    for (int digits = 1; digits <= DBL_DIG && fabs(rounded - value) > slack; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, value);
        rounded = g_ascii_strtod(text, NULL);
    }
    return rounded;
}

char *entry_text(const Entry *entry, const float *x)
{
    if (!entry->feature->levels)
        return g_strdup(number_exact(number_in(entry, x)).text);
    const int level = level_in(entry, x);
    return g_strdup(level < 0 ? "(unseen)" : level_name(entry, level));
}

char *entry_text_of_example(const Entry *entry, const float *x, SetKind set, size_t example)
{
    const Problem *problem = entry->problem;
    const Dataset *dataset = problem->dataset;
    const Feature *feature = entry->feature;
    const Examples *examples = &problem->sets[set];
    if (feature->levels || problem->encoder->downsample > 1 ||
        x[entry->first] != examples->x[example * problem->inputs + entry->first])
        return entry_text(entry, x);
    const size_t start = dataset->rows[set].count > 0 ? dataset->starts[set] : 0;
    const double value =
        table_number(dataset->table, start + examples->source_rows[example], feature->column);
    if (isnan(value))
        return g_strdup_printf(MISSING " (filled with %.4g)", feature->fill);
    if (feature_clip(feature, value) != value)
        return g_strdup_printf("%g (clipped to %.4g)", value, feature_clip(feature, value));
    return entry_text(entry, x);
}

static gboolean set_category(const Entry *entry, const char *text, float *x, GError **error)
{
    const Levels *levels = entry->feature->levels;
    const int level = levels->has_missing && strcmp(text, MISSING) == 0 ? levels->count
                                                                        : levels_find(levels, text);
    if (level >= 0) {
        set_level(entry, level, x);
        return TRUE;
    }
    g_autofree char *names = g_strjoinv(", ", levels->names);
    g_autofree char *listed = text_fit(names, MOST_LISTED);
    return fail_with(error, "Type one of: %s", listed);
}

static gboolean set_number(const Entry *entry, double value, float *x)
{
    const Feature *feature = entry->feature;
    if (!(fabs((value - feature->offset) * feature->multiplier) <= FLT_MAX))
        return FALSE;
    x[entry->first] = feature_scale(feature, value);
    problem_derive(entry->problem, x);
    return TRUE;
}

gboolean entry_set(const Entry *entry, const char *text, float *x, GError **error)
{
    g_autofree char *word = g_strstrip(g_utf8_make_valid(text, -1));
    if (entry->feature->levels)
        return set_category(entry, word, x, error);
    double value = entry->feature->fill;
    if (strcmp(word, MISSING) != 0 && !number_parse_plain(span_of(word), &value))
        return fail_with(error, "Type a number, such as 1234.5, or ? for a missing value.");
    if (entry->feature->multiplier == 0 && value != entry->feature->offset)
        return fail_with(error, "This column never varies in training, so the network ignores it.");
    return set_number(entry, value, x) || fail_with(error, "That is too large for this column.");
}

void entry_nudge(const Entry *entry, int direction, float *x)
{
    const int width = feature_width(entry->feature);
    if (entry->feature->levels)
        set_level(entry, (MAX(level_in(entry, x), 0) + direction + width) % width, x);
    else
        set_number(entry, (round(number_in(entry, x) / entry->step) + direction) * entry->step, x);
}
