/* An ink is a colour that is named for what it means. The palette decides how each ink looks on
 * a given terminal. */
#pragma once

#include <glib.h>

#define SERIES_COUNT 10
#define SHADED_INKS (SERIES_COUNT + 2) /* the series, and the two signs */
#define DIVERGING_LEVELS 15
#define SEQUENTIAL_LEVELS 12

typedef enum {
    INK_TEXT,       /* the user's own foreground; as a background, whatever the cell has */
    INK_DIM,        /* labels and axes */
    INK_FAINT,      /* frames, abandoned runs and idle lines */
    INK_TRAIN,      /* teal */
    INK_VALIDATION, /* pink */
    INK_TEST,       /* purple */
    INK_BEST,       /* green: the best epoch, and good news */
    INK_CHANGE,     /* yellow: a live change, the active part */
    INK_ERROR,      /* red */
    INK_KEY,        /* the name of a key */

    /* Backgrounds. The last two become reverse video where there is no colour. */
    INK_PAPER,    /* the user's own */
    INK_SHADE,    /* a marked region; unseen without canvas_has_shades */
    INK_BAR,      /* the top and bottom lines */
    INK_SELECTED, /* grey: the cursor, and the chosen tab */
    INK_ACTIVE,   /* yellow: the present phase, the setting being edited */

    /* The first of each range; use the functions below. */
    INK_SERIES,
    INK_NEGATIVE = INK_SERIES + SERIES_COUNT, /* blue */
    INK_POSITIVE,                             /* orange */
    INK_SERIES_SHADE,
    INK_DIVERGING = INK_SERIES_SHADE + SHADED_INKS,
    INK_SEQUENTIAL = INK_DIVERGING + DIVERGING_LEVELS,
    INK_GREY = INK_SEQUENTIAL + SEQUENTIAL_LEVELS,
    INK_COUNT = INK_GREY + SEQUENTIAL_LEVELS,
} Ink;

/* The ink of a run, a fold or a class. They repeat after SERIES_COUNT. */
Ink ink_series(int index);

/* The background on which the ink of a series or a sign stands out. */
Ink ink_shade(Ink ink);

/* −1 (blue) through 0 (grey) to +1 (orange), and 0 to 1. Values beyond the ends are clamped. */
Ink ink_diverging(double value);
Ink ink_sequential(double value);
Ink ink_grey(double value);

/* An ink for the text, with any of the below: INK_TRAIN | BOLD | ON(INK_SHADE). Without ON, cells
 * keep their background. INK_TEXT turns black or white, to be readable on any background. */
typedef guint32 Style;

#define ON(ink) ((Style)(ink) << 8)
#define BOLD (1u << 16)
#define UNDERLINE (1u << 17)
#define REVERSE (1u << 18)
