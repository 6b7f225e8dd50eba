/* Every option, as one plain value and one table. Flags, --help, the screen's editor, --vary, --at,
 * lessons, the saved file, the man page and shell completion all come from the table. */
#pragma once

#include "data/options.h"
#include "net/learner.h"

#define MAX_HIDDEN_LAYERS (NET_MAX_LAYERS - 1)
#define BATCH_ALL 0
#define PACE_MAX (-1.0)

typedef struct {
    int count;
    int items[MAX_HIDDEN_LAYERS];
} IntList;

typedef enum { GLYPHS_BRAILLE, GLYPHS_BLOCK, GLYPHS_ASCII } GlyphsOption;
typedef enum { THEME_DARK, THEME_LIGHT, THEME_MONO } ThemeOption;
typedef enum { FORMAT_TEXT, FORMAT_MARKDOWN, FORMAT_LATEX } FormatOption;
typedef enum {
    FIGURE_OVERVIEW,
    FIGURE_CURVES,
    FIGURE_WEIGHTS,
    FIGURE_BOUNDARY,
    FIGURE_CONFUSION,
    FIGURE_SURFACE,
} FigureOption;

/* Copy it by assignment: its text is interned and never freed. */
typedef struct {
    IntList hidden;
    IntList activation; /* one for all hidden layers, or one each; the last serves any further */
    Activation output;
    double init;
    const char *weights;
    gboolean freeze_bias;

    Loss loss;
    Optimizer optimizer;
    double rate, momentum, decay, l1, l2;
    gint64 batch;
    gboolean sum_batch, no_shuffle;
    gint64 seed;
    const char *at; /* repeatable options hold a line for each use */

    gint64 epochs, updates, patience, eval_every;
    double stop_error;

    DataOptions data;

    gint64 folds, repeats;
    const char *vary;
    gboolean blank;
    FormatOption format;

    const char *save, *load, *log, *plot;
    FigureOption figure;
    gboolean json;

    gboolean paused, no_mouse;
    double pace;
    GlyphsOption glyphs;
    ThemeOption theme;
    gint64 threads;

    guint64 given; /* a bit for each setting that the user chose; the rest follow the data */
} Settings;

typedef enum {
    TYPE_FLAG,
    TYPE_INTEGER,
    TYPE_REAL,
    TYPE_CHOICE,
    TYPE_SIZES,
    TYPE_CHOICES,
    TYPE_SPLIT,
    TYPE_TEXT,
    TYPE_FILE,
    TYPE_LINES,
} SettingType;

typedef enum {
    GROUP_NETWORK,
    GROUP_LEARNING,
    GROUP_STOPPING,
    GROUP_DATA,
    GROUP_READING,
    GROUP_COMMAND, /* from here on, options that are no part of a run */
    GROUP_RESULTS,
    GROUP_SCREEN,
    GROUP_COUNT,
} SettingGroup;

/* What changing a setting does to a run under way. */
typedef enum {
    CHANGE_LIVE,    /* takes effect between two updates: run_change */
    CHANGE_LIMIT,   /* only moves the run's end: run_change, which records nothing */
    CHANGE_RESTART, /* needs a new run */
    CHANGE_NEVER,
} ChangeKind;

typedef struct {
    const char *name;
    SettingGroup group;
    SettingType type;
    size_t offset;
    ChangeKind change;
    const char *argument; /* as --help shows it; NULL for a flag */
    const char *initial;  /* NULL when it is unset or follows the data */
    const char *help;
    double min, max;
    double step;      /* of a nudge; 0 climbs 1, 2, 5, 10 */
    double least;     /* the lowest rung of that ladder above `min` */
    const char *word; /* stands for the number `word_value`, as "all" does for a batch */
    double word_value;
    const char *const *choices;
} Setting;

extern const Setting settings_table[];
extern const size_t settings_count;
extern const char *const setting_group_names[];

/* NULL if there is none of that name. */
const Setting *setting_find(const char *name);

Settings settings_initial(void);
gboolean settings_given(const Settings *settings, const char *name);
void settings_mark_given(Settings *settings, const char *name); /* with the value that it has */

/* Parses and sets one value, and marks it as given. Flags take "yes" or "no". */
gboolean settings_set(Settings *settings, const char *name, const char *text, GError **error);

/* The value as settings_set reads it; "" when unset. */
char *settings_get(const Settings *settings, const char *name);

gboolean settings_same(const Settings *a, const Settings *b, const char *name);

/* Refuses a list of activations that is not one for each hidden layer. */
gboolean settings_check_activations(const Settings *settings, GError **error);

/* Returns a setting to its default, as if it had never been given. */
void settings_unset(Settings *settings, const char *name);

/* Copies over `settings` each value that was given in `overrides`. */
void settings_merge(Settings *settings, const Settings *overrides);

/* The text of the next value up (+1) or down (−1), or NULL if there is none. For `hidden` and
 * `activation`, `layer` says which hidden layer. */
char *settings_nudged(const Settings *settings, const char *name, int direction, int layer);
