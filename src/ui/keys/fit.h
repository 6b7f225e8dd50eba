/* These are the keys of the Fit view, as rows of the table in ui/keys/tables.h. */
#pragma once

/* clang-format off */
#define FIT_KEYS(ROW) \
    ROW(ACTION_CHOOSE_PLANE_INPUTS, "Enter", IN(VIEW_FIT), "choose the two inputs", \
        "enter/arrows", "inputs") \
    ROW(ACTION_STEP_THROUGH, "Enter", IN(VIEW_FIT), "step through a worst example", \
        "enter", "step through") \
    ROW(ACTION_TYPE_INPUT, "Enter", IN(VIEW_FIT), "type an example's input", "enter", "type") \
    ROW(ACTION_NUDGE_INPUT, "", IN(VIEW_FIT), "nudge that input", "← →", "nudge") \
    ROW(ACTION_MOVE_THRESHOLD, "", IN(VIEW_FIT), "move the ROC page's threshold", \
        "arrows", "threshold") \
    ROW(ACTION_KEEP_THRESHOLD, "Enter", IN(VIEW_FIT), "give the run that threshold", \
        "enter", "keep it", STEERS) \
    ROW(ACTION_OTHER_ROWS, "d", IN(VIEW_FIT), "training or validation rows", "d", "rows") \
    ROW(ACTION_PREVIOUS_TARGET, ",", IN(VIEW_FIT), "the previous, next target", ", .", "target") \
    ROW(ACTION_NEXT_TARGET, ".", IN(VIEW_FIT))
/* clang-format on */
