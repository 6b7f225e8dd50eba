/* This file lists the views, and everything that a key can do. The tabs, the key bar, the help
 * page, the man page and the code that obeys a key are all made from these two lists. The keys that
 * belong to one view are in the file of that name, beside this one. */
#pragma once

#include "ui/keys/fit.h"
#include "ui/keys/landscape.h"
#include "ui/keys/lesson.h"
#include "ui/keys/network.h"
#include "ui/keys/overview.h"
#include "ui/keys/runs.h"
#include "ui/keys/step.h"
#include "ui/keys/weights.h"

/* clang-format off */

/* Each row defines VIEW_NAME and ACTION_SHOW_NAME, and names the View and the key that shows it. */
#define VIEWS(ROW) \
    ROW(OVERVIEW, overview_view, "1") \
    ROW(STEP, step_view, "2") \
    ROW(WEIGHTS, weights_view, "3") \
    ROW(FIT, fit_view, "4") \
    ROW(RUNS, runs_view, "5") \
    ROW(LANDSCAPE, landscape_view, "6") \
    ROW(NETWORK, network_view, "7")

/* Each row is an action's name followed by the fields of its ActionInfo (action.h). The key bar and
 * the help page show the rows in this order.
 *
 * A key is offered to the lesson's rows, then to the view's, and then to those for everywhere, until
 * one of them is taken. A row without keys only explains a general key, such as what the arrows do
 * in one view. */
#define ACTIONS(ROW, SHOW) \
    ROW(ACTION_PAUSE, "Space", EVERYWHERE, "pause, or go on", "space", "pause", STEERS) \
    ROW(ACTION_UPDATE, "s", EVERYWHERE, "make one update", STEERS) \
    ROW(ACTION_EPOCH, "e", EVERYWHERE, "finish one epoch", STEERS) \
    ROW(ACTION_RATE_DOWN, "r", EVERYWHERE, "lower, raise the rate", "r/R", "rate", \
        NUDGES(SETTING_RATE, -1)) \
    ROW(ACTION_RATE_UP, "R", NUDGES(SETTING_RATE, 1)) \
    ROW(ACTION_MOMENTUM_DOWN, "m", EVERYWHERE, "lower, raise the momentum", "m/M", "momentum", \
        NUDGES(SETTING_MOMENTUM, -1)) \
    ROW(ACTION_MOMENTUM_UP, "M", NUDGES(SETTING_MOMENTUM, 1)) \
    ROW(ACTION_HIDDEN_DOWN, "h", EVERYWHERE, "remove, add a hidden unit", "h/H", "hidden", \
        NUDGES(SETTING_HIDDEN, -1)) \
    ROW(ACTION_HIDDEN_UP, "H", NUDGES(SETTING_HIDDEN, 1)) \
    ROW(ACTION_NEXT_SETTING, "Tab", EVERYWHERE, "choose the next setting", "tab", "settings", \
        EDITS) \
    ROW(ACTION_PREVIOUS_SETTING, "Shift-Tab", EVERYWHERE, "choose the one before", EDITS) \
    ROW(ACTION_NUDGE_DOWN, "-", EVERYWHERE, "lower, raise that setting", EDITS) \
    ROW(ACTION_NUDGE_UP, "+ =", EDITS) \
    ROW(ACTION_EDIT, "Enter", EVERYWHERE, "type its value", EDITS) \
    ROW(ACTION_REWIND, "[", EVERYWHERE, "rewind, go forward again", "[ ]", "rewind", STEERS) \
    ROW(ACTION_FORWARD, "]", STEERS) \
    ROW(ACTION_BEST, "b", EVERYWHERE, "go to the best epoch", "b", "best", STEERS) \
    ROW(ACTION_SLOWER, "<", EVERYWHERE, "train slower, faster", "< >", "pace", MANAGES) \
    ROW(ACTION_FASTER, ">", MANAGES) \
    ROW(ACTION_RESTART, "n", EVERYWHERE, "start over, same weights", "n", "restart", MANAGES) \
    ROW(ACTION_RESEED, "N", EVERYWHERE, "start over with a new seed", MANAGES) \
    ROW(ACTION_APPLY_ADVICE, "A", EVERYWHERE, "apply the advice shown", MANAGES) \
    ROW(ACTION_ENLARGE, "Z", EVERYWHERE, "enlarge a pane, or go back", "Z", "enlarge") \
    ROW(ACTION_ENLARGE_NEXT, "a", EVERYWHERE, "enlarge another pane") \
    ROW(ACTION_LOG_AXIS, "y", EVERYWHERE, "logarithmic axis on, off") \
    ROW(ACTION_QUANTITY, "l", EVERYWHERE, "plot loss, error, accuracy") \
    ROW(ACTION_TEST, "t", EVERYWHERE, "show, hide the test error") \
    ROW(ACTION_OPEN, "o", EVERYWHERE, "open data, choose columns", "o", "open", MANAGES) \
    ROW(ACTION_DESCRIBE, "i", EVERYWHERE, "show how the data was read", MANAGES) \
    ROW(ACTION_LESSONS, "L", EVERYWHERE, "choose a guided lesson", "L", "lessons", MANAGES) \
    ROW(ACTION_PIN, "p", EVERYWHERE, "pin this run, to compare", MANAGES) \
    ROW(ACTION_SAVE, "w", EVERYWHERE, "save the run", "w", "save", MANAGES) \
    ROW(ACTION_EXPORT, "x", EVERYWHERE, "export a figure or model", "x", "export", MANAGES) \
    VIEWS(SHOW) \
    ROW(ACTION_LEFT, "Left", EVERYWHERE, "move the cursor sideways") \
    ROW(ACTION_RIGHT, "Right") \
    ROW(ACTION_UP, "Up", EVERYWHERE, "move it up, down") \
    ROW(ACTION_DOWN, "Down") \
    ROW(ACTION_PAGE_UP, "PgUp", EVERYWHERE, "move it a long way") \
    ROW(ACTION_PAGE_DOWN, "PgDn") \
    ROW(ACTION_HOME, "Home", EVERYWHERE, "move it to either end") \
    ROW(ACTION_END, "End") \
    ROW(ACTION_CANCEL, "Esc", EVERYWHERE, "cancel, or close", MANAGES) \
    ROW(ACTION_HELP, "?", EVERYWHERE, "list the keys", "?", "help", MANAGES) \
    ROW(ACTION_QUIT, "q", EVERYWHERE, "quit and print the result", "q", "quit", MANAGES) \
    \
    ROW(ACTION_NEXT_PAGE, "v", IN(VIEW_WEIGHTS) | IN(VIEW_FIT), "the next, previous page", \
        "v", "page") \
    ROW(ACTION_PREVIOUS_PAGE, "V", IN(VIEW_WEIGHTS) | IN(VIEW_FIT)) \
    OVERVIEW_KEYS(ROW) STEP_KEYS(ROW) WEIGHTS_KEYS(ROW) FIT_KEYS(ROW) RUNS_KEYS(ROW) \
    LANDSCAPE_KEYS(ROW) NETWORK_KEYS(ROW) LESSON_KEYS(ROW)

/* clang-format on */
