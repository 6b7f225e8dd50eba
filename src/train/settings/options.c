#include "train/settings/options.h"

#include "train/settings/value.h"

static const char *const format_names[] = {"text", "markdown", "latex", NULL};
static const char *const figure_names[] = {"overview",  "curves",  "weights", "boundary",
                                           "confusion", "surface", "network", NULL};
static const char *const graphics_names[] = {"auto", "kitty", "sixel", "none", NULL};
static const char *const glyph_names[] = {"braille", "block", "ascii", NULL};
static const char *const theme_names[] = {"dark", "light", "mono", NULL};

#define ROW(id, name_, group_, type_, field, ...)        \
    [OPTION_##id] = {.name = (name_),                    \
                     .group = GROUP_##group_,            \
                     .type = TYPE_##type_,               \
                     .offset = offsetof(Options, field), \
                     .change = CHANGE_NEVER,             \
                     __VA_ARGS__}

const Setting options_table[OPTION_COUNT] = {
    ROW(FOLDS, "folds", COMMAND, INTEGER, folds, .argument = "K", .initial = "5", .min = 2,
        .max = 10000, .step = 1, .help = "kfold: the number of folds"),
    ROW(VARY, "vary", COMMAND, LINES, vary, .argument = "NAME=A,B",
        .help = "sweep: a setting and the values to try; may be repeated"),
    ROW(REPEATS, "repeats", COMMAND, INTEGER, repeats, .argument = "N", .initial = "1", .min = 1,
        .max = 10000, .step = 1, .help = "sweep: runs of each combination, from new weights"),
    ROW(BLANK, "blank", COMMAND, FLAG, blank, .help = "step, lesson: leave the answers out"),
    ROW(FORMAT, "format", COMMAND, CHOICE, format, .argument = "NAME", .initial = "text",
        .choices = format_names, .help = "step: the form of the worksheet"),
    ROW(VERIFY, "verify", COMMAND, FLAG, verify,
        .help = "report: replay the run, and check that it gives the saved weights and curve"),
    ROW(KEEP, "keep", COMMAND, TEXT, keep, .argument = "COLUMNS",
        .help = "predict: copy these columns in front of the answers"),

    ROW(SAVE, "save", RESULTS, FILE, save, .argument = "FILE", .basic = TRUE,
        .help = "save the run, for predict, --load and --weights"),
    ROW(LOAD, "load", RESULTS, FILE, load, .argument = "FILE", .basic = TRUE,
        .help = "go on with a saved run; other options override its settings"),
    ROW(LOG, "log", RESULTS, FILE, log, .argument = "FILE",
        .help = "write the errors as CSV, a line for each evaluation"),
    ROW(PLOT, "plot", RESULTS, FILE, plot, .argument = "FILE", .basic = TRUE,
        .help = "draw the result as .png, .svg or .pdf"),
    ROW(FIGURE, "figure", RESULTS, CHOICE, figure, .argument = "NAME", .initial = "overview",
        .choices = figure_names, .help = "what --plot draws"),
    ROW(JSON, "json", RESULTS, FLAG, json, .help = "print the result as JSON"),

    ROW(PAUSED, "paused", SCREEN, FLAG, paused, .help = "open paused"),
    ROW(PACE, "pace", SCREEN, REAL, pace, .argument = "N", .min = 1e-6, .max = 1e9, .word = "max",
        .word_value = PACE_MAX, .help = "epochs a second, or max"),
    ROW(GRAPHICS, "graphics", SCREEN, CHOICE, graphics, .argument = "NAME", .initial = "auto",
        .choices = graphics_names,
        .help = "how pictures are drawn, where none means with characters"),
    ROW(GLYPHS, "glyphs", SCREEN, CHOICE, glyphs, .argument = "NAME", .choices = glyph_names,
        .help = "the characters that curves are drawn with"),
    ROW(THEME, "theme", SCREEN, CHOICE, theme, .argument = "NAME", .choices = theme_names,
        .help = "the colours"),
    ROW(NO_MOUSE, "no-mouse", SCREEN, FLAG, no_mouse, .help = "leave the mouse to the terminal"),
    ROW(THREADS, "threads", SCREEN, INTEGER, threads, .argument = "N", .min = 1, .max = 1024,
        .step = 1,
        .help = "how many cores any command uses (all); the results do not depend on it"),
};

const Setting *flag_at(size_t index)
{
    return index < SETTING_COUNT ? &settings_table[index] : &options_table[index - SETTING_COUNT];
}

static gboolean parse(Options *options, OptionId id, const char *text, GError **error)
{
    const Setting *option = &options_table[id];
    return setting_parse(option, text, (char *)options + option->offset, error);
}

Options options_initial(void)
{
    Options options = {.settings = settings_initial()};
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (options_table[id].initial)
            parse(&options, id, options_table[id].initial, NULL);
    return options;
}

gboolean options_set(Options *options, OptionId id, const char *text, GError **error)
{
    if (!parse(options, id, text, error))
        return FALSE;
    options->given[id] = TRUE;
    return TRUE;
}

gboolean options_set_named(Options *options, const char *name, const char *text, GError **error)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (g_str_equal(options_table[id].name, name))
            return options_set(options, id, text, error);
    return settings_set_named(&options->settings, name, text, error);
}
