/* The small language of a lesson's words: placeholders such as {train-loss} in a text, and claims
 * such as "train-loss < slow.train-loss / 2". */
#pragma once

#include "lesson/fact.h"

/* Prose is text with these marks in it. Each turns its style on, and then off again. */
#define PROSE_STRONG "\001" /* around a value */
#define PROSE_KEY "\002"    /* around the name of a key */

/* The runs that names refer to. When `now` is NULL, the text is only checked for mistakes, and
 * every value is replaced by six digits. */
typedef struct {
    const GPtrArray *pages; /* the names of the earlier pages */
    const Moment *earlier;  /* how each of them came out */
    const Moment *now;
    gboolean blank; /* leaves a gap for each result that is quoted from an earlier page */
} Scope;

/* Fills in the placeholders, and returns prose. A sentence is left out if it needs a value that the
 * run does not have. A NULL text gives "". */
char *wording_expand(const char *text, const Scope *scope, GError **error);

/* Sets *holds to whether the claim is true. A comparison with a page that the reader skipped is
 * ignored, because the sentences that quote that page are left out too. */
gboolean wording_judge(const char *claim, const Scope *scope, gboolean *holds, GError **error);
