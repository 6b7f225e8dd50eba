#include "ui/pins.h"

int pin_list_add(PinList *list, const Snapshot *snapshot, const char *name)
{
    if (list->count == PINS_LIMIT)
        return 0;
    /* It takes the lowest number that is free. */
    int index = list->count++;
    for (; index > 0 && list->summaries[index - 1]->number > index; index--) {
        list->summaries[index] = list->summaries[index - 1];
        list->snapshots[index] = list->snapshots[index - 1];
    }
    Pin *pin = list->summaries[index] = pin_new(snapshot->run, snapshot->source, index + 1);
    list->snapshots[index] = snapshot_ref(snapshot);
    if (name)
        g_strlcpy(pin->name, name, sizeof pin->name);
    return pin->number;
}

void pin_list_remove(PinList *list, int index)
{
    pin_free(list->summaries[index]);
    snapshot_unref(list->snapshots[index]);
    for (list->count--; index < list->count; index++) {
        list->summaries[index] = list->summaries[index + 1];
        list->snapshots[index] = list->snapshots[index + 1];
    }
}

void pin_list_clear(PinList *list)
{
    while (list->count > 0)
        pin_list_remove(list, list->count - 1);
}
