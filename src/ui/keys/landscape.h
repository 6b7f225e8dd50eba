/* These are the keys of the Landscape view, as rows of the table in ui/keys/tables.h. */
#pragma once

/* clang-format off */
#define LANDSCAPE_KEYS(ROW) \
    ROW(ACTION_LOOK_AHEAD, "f", IN(VIEW_LANDSCAPE), "path so far, or path ahead", \
        "f", "look ahead") \
    ROW(ACTION_DIRECTIONS, "d", IN(VIEW_LANDSCAPE), "main directions, or weights", "d", "axes") \
    ROW(ACTION_RACE, "g", IN(VIEW_LANDSCAPE), "hide, show the pinned runs", "g", "pins") \
    ROW(ACTION_CHOOSE_WEIGHTS, "c", IN(VIEW_LANDSCAPE), "choose the two weights", "c", "weights")
/* clang-format on */
