/* Asks for a weight's new value, and remembers the old one so that the two losses can be compared.
 */
#include "ui/views/weights/edit.h"

#include "base/error.h"
#include "base/text.h"

#include <float.h>
#include <math.h>

static gboolean take_value(App *app, const char *text, void *context, GError **error)
{
    WeightEdit *edit = context;
    g_autofree char *number = g_strstrip(g_strdup(text));
    char *end;
    const double value = g_ascii_strtod(number, &end);
    if (end == number || *end || !(fabs(value) <= FLT_MAX))
        return fail_with(error, "Type a number, such as -0.5.");
    const Snapshot *snapshot = app_scene(app)->snapshot;
    const Net *net = snapshot->run->learner->net;
    const WeightIndex weight = edit->asked;
    if (!net_has_weight(net, weight))
        return fail_with(error, "The network no longer has this weight: press Esc.");
    *edit = (WeightEdit){.made = TRUE,
                         .weight = weight,
                         .before = (float)weight_in(net, weight),
                         .after = (float)value,
                         .generation = snapshot->generation,
                         .update = snapshot->run->update};
    app_set_weight(app, weight.layer, weight.unit, weight.source, value);
    return TRUE;
}

void edit_begin(WeightEdit *edit, App *app, const Net *net, WeightIndex weight)
{
    edit->asked = weight;
    app_pause(app, TRUE);
    g_autofree char *label = g_strconcat(
        "New value of ", name_weight(net, weight.layer, weight.unit, weight.source).text, NULL);
    app_prompt(app, label, "", take_value, edit);
}

InspectChoice edit_choice(const WeightEdit *edit, const Snapshot *snapshot, InspectPage page)
{
    const WeightIndex weight = edit->weight;
    if (edit->made && edit->generation == snapshot->generation &&
        edit->update == snapshot->run->update)
        return (InspectChoice){page, weight.layer, weight.unit, weight.source, edit->before};
    return (InspectChoice){page, .layer = -1};
}

gboolean edit_status(const WeightEdit *edit, const Inspection *inspection, Status *status)
{
    const WeightIndex weight = edit->weight;
    const Net *net = inspection->run->learner->net;
    if (isnan(inspection->old_loss) || weight_in(net, weight) != edit->after)
        return FALSE;
    g_autofree char *title =
        g_strconcat("Set ", name_weight(net, weight.layer, weight.unit, weight.source).text, NULL);
    status_set(status, INK_CHANGE, title, "%s → %s moved the training loss%s %s → %s.",
               number_short(edit->before, 3).text, number_short(edit->after, 3).text,
               inspection->sampled ? " (a sample)" : "", number_short(inspection->old_loss, 5).text,
               number_short(inspection->loss, 5).text);
    return TRUE;
}
