#include "ui/enlarge.h"

void enlarge_pane(PaneChoice *choice, Rect area, Rect *const *rects, int count)
{
    choice->count = 0;
    for (int i = 0; i < MOST_PANES; i++) {
        choice->exists[i] = i < count && rects[i];
        choice->count += choice->exists[i];
    }
    if (!choice->exists[choice->chosen])
        enlarge_choose_next(choice);
    for (int i = 0; i < MOST_PANES; i++) {
        if (choice->exists[i] && choice->enlarged)
            *rects[i] = i == choice->chosen ? area : (Rect){0};
        choice->rects[i] = choice->exists[i] ? *rects[i] : (Rect){0};
    }
}

void enlarge_choose_next(PaneChoice *choice)
{
    for (int tries = 0; tries < MOST_PANES; tries++) {
        choice->chosen = (choice->chosen + 1) % MOST_PANES;
        if (choice->exists[choice->chosen])
            return;
    }
}

void enlarge_choose_at(PaneChoice *choice, Mouse mouse)
{
    for (int i = 0; i < MOST_PANES; i++)
        if (rect_contains(choice->rects[i], mouse.x, mouse.y))
            choice->chosen = i;
}
