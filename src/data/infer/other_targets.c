/* Each column gets points for its name, its kind and its position. */
#include "data/infer/other_targets.h"

#include "data/infer/kinds.h"

#define MOST_OTHERS 3
#define ENOUGH_ROWS 10000 /* to tell whether a column looks like classes */

enum {
    GOOD_SIGN = 4,   /* points that make a column plausible, as being the first or the last does */
    STRONG_SIGN = 8, /* a guess with so many is doubted only for another column's name or kind */
};

/* Each of these may start any word of a name. One that ends in $ must end the name. */
static const char *const answer_words[] = {
    "class",     "clase",   "klasse",  "label",   "target", "outcome", "response",
    "result",    "diagnos", "species", "surviv",  "churn",  "default", "attrition",
    "exited",    "fraud",   "spam",    "disease", "death",  "died",    "approved",
    "purchased", "price",   "quality", "medv",    "mpg",    "y$",      NULL};
static const char *const likely_words[] = {
    "type",    "kind",  "categor", "variety", "letter", "digit",  "status",   "grade", "score",
    "rating",  "risk",  "sales",   "salary",  "wage",   "income", "charges",  "cost",  "profit",
    "revenue", "value", "total$",  "cnt",     "count$", "yield",  "strength", "rings", NULL};

typedef struct {
    int column, points;
    int for_position; /* of the points */
} Candidate;

static int compare_candidates(const void *a, const void *b)
{
    const Candidate *one = a, *other = b;
    return one->points != other->points ? other->points - one->points : other->column - one->column;
}

static gboolean starts_with_one_of(const char *text, const char *const *words)
{
    for (; *words; words++) {
        size_t same = 0;
        while (text[same] && (text[same] | ' ') == (*words)[same])
            same++;
        if (!(*words)[same] || ((*words)[same] == '$' && !text[same]))
            return TRUE;
    }
    return FALSE;
}

static int points_for_name(const char *name)
{
    int points = 0;
    for (const char *at = name; *at; at++) {
        const gboolean starts_word = at == name ||
                                     !(g_ascii_isalpha(at[-1]) || (guchar)at[-1] > 0x7f) ||
                                     (g_ascii_islower(at[-1]) && g_ascii_isupper(*at));
        if (!starts_word || !g_ascii_isalpha(*at))
            continue;
        if (starts_with_one_of(at, answer_words))
            return STRONG_SIGN;
        if (starts_with_one_of(at, likely_words))
            points = GOOD_SIGN;
    }
    return points;
}

/* A column of classes stands out most when it is the only one. */
static void add_points_for_kinds(const Dataset *dataset, GArray *candidates)
{
    const RowSet rows = {NULL, MIN(dataset->table->rows, ENOUGH_ROWS)};
    Candidate *last = NULL;
    int count = 0;
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        const Variable *variable = &dataset->columns[candidate->column];
        if (!kinds_looks_like_classes(dataset, candidate->column, rows))
            continue;
        const gboolean is_guess = candidate->column == column_at(dataset->targets, 0);
        const gboolean is_pair = variable->levels
                                     ? variable->levels->count == 2
                                     : variable->summary.max - variable->summary.min == 1;
        candidate->points += is_guess && (variable->levels || is_pair) ? GOOD_SIGN
                             : is_guess || is_pair || variable->levels ? 2
                                                                       : 1;
        last = candidate;
        count++;
    }
    if (count == 1)
        last->points += 3;
}

void other_targets_find(Dataset *dataset)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    const int guess = column_at(dataset->targets, 0);
    const gboolean is_coordinate = g_ascii_strcasecmp(dataset->columns[guess].name, "y") == 0;
    for (int c = 0; c < dataset->width; c++) {
        const Variable *variable = &dataset->columns[c];
        const int points = is_coordinate && c == guess ? 0 : points_for_name(variable->name);
        if (c == guess || (variable->role == ROLE_INPUT && !variable->reason &&
                           (points > 0 || !kinds_is_mostly_empty(variable))))
            g_array_append_val(candidates, ((Candidate){c, points, 0}));
    }
    const guint count = candidates->len;
    if (count < 2)
        return;
    Candidate *all = &g_array_index(candidates, Candidate, 0);
    /* In a table of two columns, the first is there to be the input. */
    all[0].for_position =
        count > 2 && g_ascii_strcasecmp(dataset->columns[all[0].column].name, "x") ? GOOD_SIGN : 0;
    all[count - 2].for_position += count > 2;
    all[count - 1].for_position = GOOD_SIGN;
    add_points_for_kinds(dataset, candidates);
    gboolean is_convincing = FALSE;
    for (guint i = 0; i < count; i++) {
        all[i].points += all[i].for_position;
        is_convincing |= all[i].column == guess && all[i].points >= STRONG_SIGN && i == count - 1;
    }
    g_array_sort(candidates, compare_candidates);
    for (guint i = 0; i < count && dataset->other_targets->len < MOST_OTHERS; i++)
        if (all[i].column != guess && all[i].points >= GOOD_SIGN &&
            !(is_convincing && all[i].points <= all[i].for_position + 1))
            g_array_append_val(dataset->other_targets, all[i].column);
}
