/* This dialog shows a page of text that scrolls. */
#include "ui/dialogs/dialog.h"

#define WIDEST_PAGE 124
#define WHEEL_ROWS 3

typedef struct {
    Dialog dialog;
    const App *app;
    const char *title;
    PagePaint paint;
    int first, visible, hidden; /* rows: scrolled past, shown, and that do not fit */
} TextPage;

static void draw(Dialog *dialog, Canvas *canvas, const Layout *layout)
{
    TextPage *page = (TextPage *)dialog;
    const int width = MIN(layout->body.width, WIDEST_PAGE);
    const Rect outer = canvas_clip(canvas, (Rect){0});
    const int rows = page->paint(page->app, canvas, (Rect){0, 0, width - 4, 0});
    canvas->clip = outer;

    const Rect inside =
        dialog_frame(canvas, rect_centred(layout->body, width, rows + 2), page->title);
    page->visible = inside.height;
    page->hidden = rows - inside.height;
    page->first = MIN(page->first, page->hidden);
    if (page->first < page->hidden)
        canvas_text_in(canvas, inside.x, inside.y + inside.height, inside.width, ALIGN_RIGHT,
                       INK_KEY, " ↓ more ");
    canvas_clip(canvas, inside);
    page->paint(page->app, canvas, (Rect){inside.x, inside.y - page->first, inside.width, rows});
    canvas->clip = outer;
}

static void scroll(TextPage *page, int rows)
{
    page->first = CLAMP(page->first + rows, 0, page->hidden);
}

static void take_key(Dialog *dialog, App *app, Key key)
{
    TextPage *page = (TextPage *)dialog;
    if (dialog_scroll(key, 1) != 0)
        scroll(page, dialog_scroll(key, page->visible));
    else
        app_open_dialog(app, NULL);
}

static void take_mouse(Dialog *dialog, App *app, Mouse mouse)
{
    if (mouse.wheel)
        scroll((TextPage *)dialog, -mouse.wheel * WHEEL_ROWS);
    else
        app_open_dialog(app, NULL);
}

static void destroy(Dialog *dialog)
{
    g_free(dialog);
}

void page_open(App *app, const char *title, PagePaint paint)
{
    static const char *const hints[] = {"↑↓", "scroll", "any other key", "close", NULL};
    TextPage *page = g_new(TextPage, 1);
    *page = (TextPage){.dialog = {draw, take_key, take_mouse, destroy, .hints = hints},
                       .app = app,
                       .title = title,
                       .paint = paint};
    app_open_dialog(app, &page->dialog);
}
