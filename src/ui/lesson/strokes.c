/* The keys that a lesson may press or ask for. */
#include "ui/lesson/read.h"

#include "base/error.h"
#include "base/text.h"
#include "ui/view.h"

#include <string.h>

#define MOST_STROKES 40

static Action action_in(unsigned place, Key key)
{
    Action action = 0;
    while (action < ACTION_COUNT && !(action_applies(action, place) && action_has_key(action, key)))
        action++;
    return action;
}

static Action action_of(Key key, ViewId view)
{
    const Action own = action_in(IN(view), key);
    return own < ACTION_COUNT ? own : action_in(EVERYWHERE, key);
}

static gboolean read_stroke(const char *word, gboolean asked, ViewId view, Keystroke *stroke,
                            GError **error)
{
    g_autofree char *name = g_strdup(word);
    if (strlen(name) > 1)
        *name = g_ascii_toupper(*name);
    const Key key = key_from_name(name);
    if (!key)
        return fail_with(error,
                         "'%s' is no key: name them as in 'Space', 'H H Space' or 'b to go "
                         "back'",
                         word);
    *stroke = (Keystroke){text_intern(name), action_of(key, view)};
    if (stroke->action == ACTION_COUNT)
        return fail_with(error, "the key %s does nothing in the %s view", name, views[view]->name);
    /* A lesson presses nothing that opens a dialog, and so nothing that can reach a file. */
    const Effect effect = key == KEYS_ENTER ? EFFECT_MANAGES : action_table[stroke->action].effect;
    if (effect == EFFECT_LOOKS || (asked && effect == EFFECT_STEERS))
        return TRUE;
    return effect == EFFECT_STEERS
               ? fail_with(error, "%s changes the run: ask for it with 'press'", name)
               : fail_with(error, "a lesson cannot press %s", name);
}

gboolean strokes_read(GArray *strokes, const char *names, gboolean asked, ViewId *view, char **rest,
                      GError **error)
{
    const char *to = asked ? strstr(names, " to ") : NULL;
    g_autofree char *keys = to ? g_strndup(names, to - names) : g_strdup(names);
    g_auto(GStrv) words = g_strsplit(keys, " ", -1);
    Keystroke stroke = {NULL, ACTION_COUNT};
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        if (stroke.action == ACTION_PAUSE || stroke.action == ACTION_KFOLD_AGAIN)
            return fail_with(error, "%s must come last; give the next key a page of its own",
                             stroke.key);
        if (strokes->len == MOST_STROKES)
            return fail_with(error, "there are more than %d keys", MOST_STROKES);
        if (!read_stroke(*word, asked, *view, &stroke, error))
            return FALSE;
        if (view_shown_by(stroke.action) < VIEW_COUNT)
            *view = view_shown_by(stroke.action);
        g_array_append_val(strokes, stroke);
    }
    if (to)
        *rest = g_strdup(to + 1);
    return TRUE;
}
