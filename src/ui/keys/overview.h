/* These are the keys of the Overview view, as rows of the table in ui/keys/tables.h. */
#pragma once

/* clang-format off */
#define OVERVIEW_KEYS(ROW) \
    ROW(ACTION_READ_CURVE, "", IN(VIEW_OVERVIEW), "read values off the curves", "← →", "read off") \
    ROW(ACTION_GO_TO_CURSOR, "Enter", IN(VIEW_OVERVIEW), "rewind to the cursor", \
        "enter", "go there")
/* clang-format on */
