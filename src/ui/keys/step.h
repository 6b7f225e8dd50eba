/* These are the keys of the Step view, as rows of the table in ui/keys/tables.h. */
#pragma once

/* clang-format off */
#define STEP_KEYS(ROW) \
    ROW(ACTION_PHASE_NEXT, "s ]", IN(VIEW_STEP), "the next phase", "s", "next phase") \
    ROW(ACTION_PHASE_BACK, "[", IN(VIEW_STEP), "the phase before", "[", "back") \
    ROW(ACTION_STEP_CURSOR, "", IN(VIEW_STEP), "choose a weight or a unit", "arrows", "choose") \
    ROW(ACTION_EXAMPLE_PREVIOUS, ",", IN(VIEW_STEP), "another example of the batch", \
        ", .", "example") \
    ROW(ACTION_EXAMPLE_NEXT, ".", IN(VIEW_STEP)) \
    ROW(ACTION_STEEPEST, "g", IN(VIEW_STEP), "the layer's largest gradient", "g", "steepest") \
    ROW(ACTION_LEAVE_WHAT_IF, "Esc", IN(VIEW_STEP), "leave a what-if example", "esc", "leave")
/* clang-format on */
