/* The views, and everything that a key can do. The tabs, dispatch, the key bar, the help page and
 * the man page all come from these two lists. */
#pragma once

/* clang-format off */

/* Each gives VIEW_NAME and ACTION_SHOW_NAME, and names the View and the key that shows it. */
#define VIEWS(ROW) \
    ROW(OVERVIEW, overview_view, "1") \
    ROW(STEP, step_view, "2") \
    ROW(WEIGHTS, weights_view, "3") \
    ROW(FIT, fit_view, "4") \
    ROW(RUNS, runs_view, "5") \
    ROW(LANDSCAPE, landscape_view, "6")

/* An action's name, and then its ActionInfo. A key goes to the lesson's rows, then the view's, then
 * those for everywhere, until one is taken. So a view overrides a key with a row of its own, or by
 * taking the general action itself. A row without keys only explains general ones, such as what the
 * arrows do in a view. Code names runs of general rows by their first and last, so keep their order. */
#define ACTIONS(ROW, SHOW) \
    ROW(ACTION_PAUSE, "Space", EVERYWHERE, "pause, or go on", "space", "pause") \
    ROW(ACTION_UPDATE, "s", EVERYWHERE, "make one update") \
    ROW(ACTION_EPOCH, "e", EVERYWHERE, "finish one epoch") \
    ROW(ACTION_RATE_DOWN, "r", EVERYWHERE, "lower, raise the rate", "r/R", "rate") \
    ROW(ACTION_RATE_UP, "R") \
    ROW(ACTION_MOMENTUM_DOWN, "m", EVERYWHERE, "lower, raise the momentum", "m/M", "momentum") \
    ROW(ACTION_MOMENTUM_UP, "M") \
    ROW(ACTION_HIDDEN_DOWN, "h", EVERYWHERE, "remove, add a hidden unit", "h/H", "hidden") \
    ROW(ACTION_HIDDEN_UP, "H") \
    ROW(ACTION_NEXT_SETTING, "Tab", EVERYWHERE, "choose a setting", "tab", "settings") \
    ROW(ACTION_PREVIOUS_SETTING, "Shift-Tab", EVERYWHERE, "choose the one before") \
    ROW(ACTION_NUDGE_DOWN, "-", EVERYWHERE, "nudge the chosen setting") \
    ROW(ACTION_NUDGE_UP, "+ =") \
    ROW(ACTION_EDIT, "Enter", EVERYWHERE, "type its value") \
    ROW(ACTION_REWIND, "[", EVERYWHERE, "rewind, advance in the run", "[ ]", "rewind") \
    ROW(ACTION_FORWARD, "]") \
    ROW(ACTION_BEST, "b", EVERYWHERE, "go to the best epoch", "b", "best") \
    ROW(ACTION_SLOWER, "<", EVERYWHERE, "train slower, faster", "< >", "pace") \
    ROW(ACTION_FASTER, ">") \
    ROW(ACTION_RESTART, "n", EVERYWHERE, "start over, same weights", "n", "restart") \
    ROW(ACTION_RESEED, "N", EVERYWHERE, "start over with a new seed") \
    ROW(ACTION_LOG_AXIS, "y", EVERYWHERE, "logarithmic axis on, off") \
    ROW(ACTION_QUANTITY, "l", EVERYWHERE, "plot loss, error, accuracy") \
    ROW(ACTION_TEST, "t", EVERYWHERE, "reveal, seal the test error") \
    ROW(ACTION_OPEN, "o", EVERYWHERE, "open data, choose columns", "o", "open") \
    ROW(ACTION_ACCOUNT, "i", EVERYWHERE, "how the data was read") \
    ROW(ACTION_LESSONS, "L", EVERYWHERE, "choose a guided lesson", "L", "lessons") \
    ROW(ACTION_PIN, "p", EVERYWHERE, "pin this run, to compare") \
    ROW(ACTION_SAVE, "w", EVERYWHERE, "save the run", "w", "save") \
    ROW(ACTION_EXPORT, "x", EVERYWHERE, "export the view as a figure", "x", "export") \
    VIEWS(SHOW) \
    ROW(ACTION_LEFT, "Left", EVERYWHERE, "move the cursor sideways") \
    ROW(ACTION_RIGHT, "Right") \
    ROW(ACTION_UP, "Up", EVERYWHERE, "move it up, down") \
    ROW(ACTION_DOWN, "Down") \
    ROW(ACTION_PAGE_UP, "PgUp", EVERYWHERE, "move it a long way") \
    ROW(ACTION_PAGE_DOWN, "PgDn") \
    ROW(ACTION_HOME, "Home", EVERYWHERE, "move it to either end") \
    ROW(ACTION_END, "End") \
    ROW(ACTION_CANCEL, "Esc", EVERYWHERE, "cancel, or put it away") \
    ROW(ACTION_HELP, "?", EVERYWHERE, "list the keys", "?", "help") \
    ROW(ACTION_QUIT, "q", EVERYWHERE, "quit, leaving the result", "q", "quit") \
    \
    ROW(ACTION_READ_CURVE, "", IN(VIEW_OVERVIEW), "read values off the curves", "← →", "read off") \
    ROW(ACTION_GO_TO_CURSOR, "Enter", IN(VIEW_OVERVIEW), "rewind to the cursor", \
        "enter", "go there") \
    \
    ROW(ACTION_PHASE_NEXT, "s ]", IN(VIEW_STEP), "the next phase", "s", "next phase") \
    ROW(ACTION_PHASE_BACK, "[", IN(VIEW_STEP), "the phase before", "[", "back") \
    ROW(ACTION_STEP_CURSOR, "", IN(VIEW_STEP), "choose a weight or a unit", "arrows", "choose") \
    ROW(ACTION_EXAMPLE_PREVIOUS, ",", IN(VIEW_STEP), "another example of the batch", \
        ", .", "example") \
    ROW(ACTION_EXAMPLE_NEXT, ".", IN(VIEW_STEP)) \
    ROW(ACTION_STEEPEST, "g", IN(VIEW_STEP), "the layer's largest gradient", "g", "steepest") \
    ROW(ACTION_LEAVE_WHAT_IF, "Esc", IN(VIEW_STEP), "leave a what-if example", "esc", "leave") \
    \
    ROW(ACTION_NEXT_PAGE, "v", IN(VIEW_WEIGHTS) | IN(VIEW_FIT), "the next, previous page", \
        "v", "page") \
    ROW(ACTION_PREVIOUS_PAGE, "V", IN(VIEW_WEIGHTS) | IN(VIEW_FIT)) \
    ROW(ACTION_SET_WEIGHT, "Enter", IN(VIEW_WEIGHTS), "type a new value for it", "enter", "set") \
    ROW(ACTION_ZOOM, "z", IN(VIEW_WEIGHTS), "all layers, numbers, colours", "z", "zoom") \
    ROW(ACTION_PREVIOUS_LAYER, ",", IN(VIEW_WEIGHTS), "the previous, next layer", ", .", "layer") \
    ROW(ACTION_NEXT_LAYER, ".", IN(VIEW_WEIGHTS)) \
    ROW(ACTION_GRADIENT_SIZES, "g", IN(VIEW_WEIGHTS), "gradient size by layer") \
    \
    ROW(ACTION_CHOOSE_SLICE, "Enter", IN(VIEW_FIT), "choose the slice's inputs", \
        "enter/arrows", "inputs") \
    ROW(ACTION_STEP_THROUGH, "Enter", IN(VIEW_FIT), "step through a worst example", \
        "enter", "step through") \
    ROW(ACTION_TYPE_INPUT, "Enter", IN(VIEW_FIT), "type an example's input", "enter", "type") \
    ROW(ACTION_NUDGE_INPUT, "", IN(VIEW_FIT), "nudge that input", "← →", "nudge") \
    ROW(ACTION_OTHER_ROWS, "d", IN(VIEW_FIT), "training or validation rows", "d", "rows") \
    ROW(ACTION_PREVIOUS_TARGET, ",", IN(VIEW_FIT), "the previous, next target", ", .", "target") \
    ROW(ACTION_NEXT_TARGET, ".", IN(VIEW_FIT)) \
    \
    ROW(ACTION_KFOLD, "k", IN(VIEW_RUNS), "k-fold; K does not ask", "k", "k-fold") \
    ROW(ACTION_KFOLD_AGAIN, "K", IN(VIEW_RUNS)) \
    ROW(ACTION_SWEEP, "v", IN(VIEW_RUNS), "sweep; V does not ask", "v", "sweep") \
    ROW(ACTION_SWEEP_AGAIN, "V", IN(VIEW_RUNS)) \
    ROW(ACTION_ADOPT, "Enter", IN(VIEW_RUNS), "adopt the chosen settings", "enter", "adopt") \
    ROW(ACTION_UNPIN, "u Delete", IN(VIEW_RUNS), "unpin the chosen run", "u", "unpin") \
    ROW(ACTION_RUNS_PAGE, "c", IN(VIEW_RUNS), "show pins, k-fold or sweep", "c", "page") \
    ROW(ACTION_STOP_STUDY, "Esc", IN(VIEW_RUNS), "stop the k-fold or sweep", "esc", "stop") \
    \
    ROW(ACTION_LOOK_AHEAD, "f", IN(VIEW_LANDSCAPE), "the path so far, or ahead", \
        "f", "look ahead") \
    ROW(ACTION_DIRECTIONS, "d", IN(VIEW_LANDSCAPE), "main plane, or two weights", "d", "axes") \
    ROW(ACTION_CHOOSE_WEIGHTS, "c", IN(VIEW_LANDSCAPE), "choose the two weights", "c", "weights") \
    \
    ROW(ACTION_LESSON_NEXT, "Enter", IN_LESSON, "do as the page asks; go on", "enter", "next") \
    ROW(ACTION_LESSON_BACK, "Backspace", IN_LESSON, "start the page again; go back", \
        "backspace", "back")

/* clang-format on */
