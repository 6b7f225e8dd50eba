/* This finds the table in a workbook or an archive, which may itself lie in an archive. */
#pragma once

#include "data/input/input.h"

typedef struct {
    Input *input;        /* of the table itself */
    gboolean is_sheet;   /* the input is then comma-separated UTF-8 text */
    gboolean had_choice; /* --sheet applies to this file */
} Unpacked;

/* Takes the source, which need not be packed at all. With `sheet_must_match` false, a --sheet that
 * names nothing here is passed over, as it is meant for another file. */
gboolean unpack(Unpacked *unpacked, Source *source, const DataOptions *options,
                gboolean sheet_must_match, GError **error);

/* If the error says that several sheets or files could be the table: the value of --sheet for each,
 * ending in NULL. Otherwise NULL. */
const char *const *unpack_choices(const GError *error);
