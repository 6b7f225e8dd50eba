#include "ui/lesson/keystrokes.h"

#include "base/error.h"
#include "base/text.h"
#include "ui/view.h"

#include <string.h>

static Action action_in(unsigned place, Key key)
{
    Action action = 0;
    while (action < ACTION_COUNT && !(action_applies(action, place) && action_has_key(action, key)))
        action++;
    return action;
}

static gboolean add_key(Keystrokes *keys, char *name, gboolean asked, ViewId *view, GError **error)
{
    if (strlen(name) > 1)
        *name = g_ascii_toupper(*name);
    const Key key = key_from_name(name);
    if (!key)
        return fail_with(
            error, "'%s' is no key: name them as in 'Space', 'H H Space' or 'b to go back'", name);
    const Action own = action_in(IN(*view), key);
    const Action action = own < ACTION_COUNT ? own : action_in(EVERYWHERE, key);
    if (action == ACTION_COUNT)
        return fail_with(error, "the key %s does nothing in the %s view", name, views[*view]->name);
    /* A lesson presses nothing that opens a dialog, and so nothing that can reach a file. */
    const Effect effect = action_table[action].effect;
    if (key == KEYS_ENTER || (effect != EFFECT_LOOKS && effect != EFFECT_STEERS))
        return fail_with(error, "a lesson cannot press %s", name);
    if (effect == EFFECT_STEERS && !asked)
        return fail_with(error, "%s changes the run: ask for it with 'press'", name);
    if (view_shown_by(action) < VIEW_COUNT)
        *view = view_shown_by(action);
    keys->names[keys->count] = text_intern(name);
    keys->actions[keys->count++] = action;
    return TRUE;
}

gboolean keystrokes_read(Keystrokes *keys, const char *names, gboolean asked, ViewId *view,
                         GError **error)
{
    g_auto(GStrv) words = g_strsplit(names, " ", -1);
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        const Action last = keys->count ? keys->actions[keys->count - 1] : ACTION_COUNT;
        if (last == ACTION_PAUSE || last == ACTION_KFOLD_AGAIN)
            return fail_with(error, "%s must come last; give the next key a page of its own",
                             keys->names[keys->count - 1]);
        if (keys->count == MOST_KEYSTROKES)
            return fail_with(error, "there are more than %d keys", MOST_KEYSTROKES);
        if (!add_key(keys, *word, asked, view, error))
            return FALSE;
    }
    return TRUE;
}
