/* These are the keys of the Runs view, as rows of the table in ui/keys/tables.h. */
#pragma once

/* clang-format off */
#define RUNS_KEYS(ROW) \
    ROW(ACTION_KFOLD, "k", IN(VIEW_RUNS), "run k-fold; K does not ask how many folds", \
        "k", "k-fold", MANAGES) \
    ROW(ACTION_KFOLD_AGAIN, "K", IN(VIEW_RUNS), STEERS) \
    ROW(ACTION_SWEEP, "v", IN(VIEW_RUNS), "sweep some settings; V does not ask which", \
        "v", "sweep", MANAGES) \
    ROW(ACTION_SWEEP_AGAIN, "V", IN(VIEW_RUNS), MANAGES) \
    ROW(ACTION_SEARCH, "S", IN(VIEW_RUNS), "search for the best settings", \
        "S", "search", MANAGES) \
    ROW(ACTION_ADOPT, "Enter", IN(VIEW_RUNS), "make the chosen run the live one", \
        "enter", "adopt", MANAGES) \
    ROW(ACTION_UNPIN, "u Delete", IN(VIEW_RUNS), "unpin the chosen run", "u", "unpin") \
    ROW(ACTION_RUNS_PAGE, "c", IN(VIEW_RUNS), "show the pins, k-fold or the sweep", "c", "page") \
    ROW(ACTION_STOP_STUDY, "Esc", IN(VIEW_RUNS), "stop the k-fold or the sweep", "esc", "stop")
/* clang-format on */
