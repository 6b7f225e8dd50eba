/* These are the keys that work during a lesson, as rows of the table in ui/keys/tables.h. */
#pragma once

/* clang-format off */
#define LESSON_KEYS(ROW) \
    ROW(ACTION_LESSON_NEXT, "Enter", IN_LESSON, "do as the page asks; go on", "enter", "next") \
    ROW(ACTION_LESSON_BACK, "Backspace", IN_LESSON, "start the page again; go back", \
        "backspace", "back")
/* clang-format on */
