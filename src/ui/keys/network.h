/* These are the keys of the Network view, as rows of the table in ui/keys/tables.h. */
#pragma once

/* clang-format off */
#define NETWORK_KEYS(ROW) \
    ROW(ACTION_NETWORK_CURSOR, "", IN(VIEW_NETWORK), "choose a unit or a weight", \
        "arrows", "choose") \
    ROW(ACTION_EDIT_WEIGHT, "Enter", IN(VIEW_NETWORK), "set the weight, or the bias", \
        "enter", "set", MANAGES) \
    ROW(ACTION_FEATURES, "d", IN(VIEW_NETWORK), "derived inputs, on and off", \
        "d", "derive", MANAGES)
/* clang-format on */
