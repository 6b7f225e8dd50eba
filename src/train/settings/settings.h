/* Settings hold all that defines a run, and one table describes them. The flags, --help, the
 * screen's editor, --vary, --at, lessons, the saved file, the man page and shell completion are all
 * made from that table. A new setting needs an id and a field here, and a row in table.c. */
#pragma once

#include "data/options.h"
#include "net/learner.h"

#define MAX_HIDDEN_LAYERS (NET_MAX_LAYERS - 1)
#define BATCH_ALL 0
#define DEFAULT_THRESHOLD 0.5

typedef struct {
    int count;
    int items[MAX_HIDDEN_LAYERS];
} IntList;

typedef enum {
    SETTING_HIDDEN,
    SETTING_ACTIVATION,
    SETTING_OUTPUT,
    SETTING_INIT,
    SETTING_WEIGHTS,
    SETTING_FREEZE_BIAS,
    SETTING_THRESHOLD,
    SETTING_LOSS,
    SETTING_RATE,
    SETTING_MOMENTUM,
    SETTING_BATCH,
    SETTING_SUM_BATCH,
    SETTING_DECAY,
    SETTING_L1,
    SETTING_L2,
    SETTING_DROPOUT,
    SETTING_OPTIMIZER,
    SETTING_NO_SHUFFLE,
    SETTING_SEED,
    SETTING_AT,
    SETTING_EPOCHS,
    SETTING_UPDATES,
    SETTING_PATIENCE,
    SETTING_STOP_ERROR,
    SETTING_EVAL_EVERY,
    SETTING_TARGET,
    SETTING_IGNORE,
    SETTING_INPUTS,
    SETTING_DERIVE,
    SETTING_CATEGORICAL,
    SETTING_TASK,
    SETTING_SPLIT,
    SETTING_SPLIT_BY,
    SETTING_VALIDATION,
    SETTING_TEST,
    SETTING_SCALE,
    SETTING_LOG_TARGET,
    SETTING_CLASS_WEIGHT,
    SETTING_ROWS,
    SETTING_NOISE,
    SETTING_OLD_DATA_RULES,
    SETTING_SHEET,
    SETTING_HEADER,
    SETTING_NO_HEADER,
    SETTING_SEPARATOR,
    SETTING_DECIMAL,
    SETTING_MISSING,
    SETTING_EXACT_TEXT,
    SETTING_ENCODING,
    SETTING_LABELS,
    SETTING_TEST_LABELS,
    SETTING_IMAGE,
    SETTING_DOWNSAMPLE,
    SETTING_COUNT,
} SettingId;

/* Copy it by assignment: its text is interned and never freed. */
typedef struct {
    IntList hidden;
    IntList activation; /* one for all hidden layers, or one each; the last serves any further */
    Activation output;
    double init;
    const char *weights;
    gboolean freeze_bias;
    double threshold;

    Loss loss;
    Optimizer optimizer;
    double rate, momentum, decay, l1, l2, dropout;
    gint64 batch;
    gint64 batch_set_aside; /* what `batch` was before an optimizer that takes all the rows */
    gboolean sum_batch, no_shuffle;
    gint64 seed;
    const char *at; /* repeatable options hold a line for each use */

    gint64 epochs, updates, patience, eval_every;
    double stop_error;

    DataOptions data;

    guint8 given[SETTING_COUNT]; /* whether the user chose it; the rest follow the data */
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
    CHANGE_LIMIT,   /* alters no update, as a limit does not: run_change, which records nothing */
    CHANGE_RESTART, /* needs a new run */
    CHANGE_NEVER,
} ChangeKind;

typedef struct {
    const char *name;
    SettingGroup group;
    SettingType type;
    size_t offset, size; /* of its field; only a setting needs the size */
    ChangeKind change;
    const char *argument; /* as --help shows it; NULL for a flag */
    const char *initial;  /* NULL when it is unset or follows the data */
    const char *help;     /* show it with setting_help */
    gboolean basic;       /* a beginner needs it, so --help puts it first */
    double min, max;
    double step;      /* of a nudge; 0 climbs 1, 2, 5, 10 */
    double least;     /* the lowest rung of that ladder above `min` */
    const char *word; /* stands for the number `word_value`, as "all" does for a batch */
    double word_value;
    const char *const *choices; /* ends in NULL. For a number, choice i stands for −1 − i */
} Setting;

extern const Setting settings_table[SETTING_COUNT];
extern const char *const setting_group_names[];

/* NULL if there is none of that name. */
const Setting *setting_find(const char *name);

/* For a row of settings_table. */
SettingId setting_id(const Setting *setting);

/* Its help, followed by any choices: "the colours: dark, light or mono". */
char *setting_help(const Setting *setting);

Settings settings_initial(void);
gboolean settings_given(const Settings *settings, SettingId id);
void settings_mark_given(Settings *settings, SettingId id); /* with the value that it has */

/* Parses and sets one value, and marks it as given. Flags take "yes" or "no". */
gboolean settings_set(Settings *settings, SettingId id, const char *text, GError **error);

/* The same for a name that a user typed, which may be wrong. */
gboolean settings_set_named(Settings *settings, const char *name, const char *text, GError **error);

/* The value as settings_set reads it; "" when unset. */
char *settings_get(const Settings *settings, SettingId id);

gboolean settings_same(const Settings *a, const Settings *b, SettingId id);

/* The text of --derive, or NULL if there are no derived inputs. */
const char *settings_formulas(const Settings *settings);

/* Refuses a list of activations that is not one for each hidden layer. */
gboolean settings_check_activations(const Settings *settings, GError **error);

/* Returns a setting to its default, as if it had never been given. */
void settings_unset(Settings *settings, SettingId id);

/* Copies over `settings` each value that was given in `overrides`. */
void settings_merge(Settings *settings, const Settings *overrides);

/* The text of the next value up (+1) or down (−1), or NULL if there is none. For `hidden` and
 * `activation`, `layer` says which hidden layer. */
char *settings_nudged(const Settings *settings, SettingId id, int direction, int layer);
