/* A view that has several pages shows a line of tabs for them. */
#pragma once

#include "term/canvas/canvas.h"
#include "term/key.h"
#include "ui/keys/action.h"

#define MOST_PAGES 8

typedef struct {
    int count, current;
    const char *names[MOST_PAGES];
    Rect tabs[MOST_PAGES]; /* where they were drawn */
} Pages;

int pages_width(const Pages *pages);
void draw_tabs(Canvas *canvas, int x, int y, Pages *pages);

/* The tabs after the name of their key. They take the area's first line. */
void draw_pages(Canvas *canvas, Rect *area, Pages *pages);

/* Each returns whether the event was one that turns the page. */
gboolean pages_act(Pages *pages, Action action);
gboolean pages_click(Pages *pages, Mouse mouse);
