/* These are the keys of the Network view, as rows of the table in ui/tables.h. */
#pragma once

/* clang-format off */
#define NETWORK_VIEW(ROW)
#define NETWORK_KEYS(ROW)
/* clang-format on */
