/* A whole command line: the settings of a run, and the options that tell a command or the screen
 * what to do with that run. */
#pragma once

#include "train/settings/settings.h"

#define PACE_MAX (-1.0)

typedef enum { GLYPHS_BRAILLE, GLYPHS_BLOCK, GLYPHS_ASCII } GlyphsOption;
typedef enum { GRAPHICS_AUTO, GRAPHICS_KITTY, GRAPHICS_SIXEL, GRAPHICS_NONE } GraphicsOption;
typedef enum { THEME_DARK, THEME_LIGHT, THEME_MONO } ThemeOption;
typedef enum { FORMAT_TEXT, FORMAT_MARKDOWN, FORMAT_LATEX } FormatOption;
typedef enum {
    FIGURE_OVERVIEW,
    FIGURE_CURVES,
    FIGURE_WEIGHTS,
    FIGURE_BOUNDARY,
    FIGURE_CONFUSION,
    FIGURE_SURFACE,
    FIGURE_NETWORK,
} FigureOption;

typedef enum {
    OPTION_FOLDS,
    OPTION_VARY,
    OPTION_REPEATS,
    OPTION_BLANK,
    OPTION_FORMAT,
    OPTION_VERIFY,
    OPTION_KEEP,
    OPTION_SAVE,
    OPTION_LOAD,
    OPTION_LOG,
    OPTION_PLOT,
    OPTION_FIGURE,
    OPTION_JSON,
    OPTION_PAUSED,
    OPTION_PACE,
    OPTION_GRAPHICS,
    OPTION_GLYPHS,
    OPTION_THEME,
    OPTION_NO_MOUSE,
    OPTION_THREADS,
    OPTION_COUNT,
} OptionId;

/* Copy it by assignment, like Settings. */
typedef struct {
    Settings settings;

    gint64 folds, repeats;
    const char *vary;
    gboolean blank;
    FormatOption format;
    gboolean verify;
    const char *keep;

    const char *save, *load, *log, *plot;
    FigureOption figure;
    gboolean json;

    gboolean paused, no_mouse;
    double pace;
    GraphicsOption graphics;
    GlyphsOption glyphs;
    ThemeOption theme;
    gint64 threads;

    guint8 given[OPTION_COUNT]; /* whether the user chose it */
} Options;

extern const Setting options_table[OPTION_COUNT];

/* Every flag of the command line: the rows of settings_table, and then those of options_table. */
#define FLAG_COUNT (SETTING_COUNT + OPTION_COUNT)
const Setting *flag_at(size_t index);

Options options_initial(void);

/* Parses and sets one value, and marks it as given. */
gboolean options_set(Options *options, OptionId id, const char *text, GError **error);

/* The same for a name that a user typed, which may be that of an option or of a setting. */
gboolean options_set_named(Options *options, const char *name, const char *text, GError **error);
