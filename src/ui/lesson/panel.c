#include "ui/lesson/panel.h"

#include "ui/layout.h"
#include "ui/lesson/prose.h"

#include <string.h>

#define KEY(name) PROSE_KEY name PROSE_KEY
#define LEAST_ROWS_BESIDE 24 /* of the screen, for the text to fit beside a picture */
#define LEAST_TEXT_ROWS 3
#define USUAL_TEXT_ROWS 4 /* within these, the question stays above its answer */

static const LessonPage *page_of(const Card *card)
{
    return lesson_page(card->lesson, card->page);
}

static gboolean has_result(const Card *card)
{
    return card->stage == STAGE_DONE;
}

char *card_request(const Card *card)
{
    const Keystrokes *press = &page_of(card)->press;
    GString *text = g_string_new("Press");
    for (guint i = card->pressed; i < press->count; i++) {
        const char *key = press->names[i];
        const gboolean other = i > card->pressed && key != press->names[i - 1];
        g_string_append_printf(text, "%s " KEY("%s"), other ? ", then" : "", key);
    }
    g_string_append_printf(text, "%s%s.", *card->purpose ? " " : "", card->purpose);
    return g_string_free(text, FALSE);
}

static char *prompt_of(const Card *card)
{
    const gboolean last = card->page + 1 == card->lesson->pages->len;
    const char *next =
        last ? "Press " KEY("Enter") " to end the lesson." : "Press " KEY("Enter") " to go on.";
    if (card->stage == STAGE_ARRIVING)
        return g_strdup("Setting up...");
    if (has_result(card) || card->stage == STAGE_READING)
        return g_strconcat(
            next,
            card->outdated && has_result(card) ? " (The run has moved on since this result.)" : "",
            NULL);
    if (card->off_script)
        return g_strdup_printf(
            "You changed %s. " KEY("Backspace") " goes back, or " KEY("Enter") " runs it your way.",
            card->off_script);
    if (card->stage == STAGE_WORKING)
        return g_strdup("Watch it train, or press " KEY("Enter") " to skip to the end.");
    return card_request(card);
}

/* These draw from the top of *rest and take their rows off it. Each returns how many it needs, so
 * a rect of no height measures. */

static int draw_prose(Canvas *canvas, Rect *rest, Style style, const char *prose, int gap)
{
    const int rows = prose_draw(canvas, *rest, style, prose);
    rect_cut_top(rest, rows ? rows + gap : 0);
    return rows ? rows + gap : 0;
}

static int draw_words(const Card *card, Canvas *canvas, Rect *rest, int gap)
{
    if (has_result(card))
        return draw_prose(canvas, rest, INK_TEXT, card->result, gap);
    const int rows = draw_prose(canvas, rest, INK_TEXT, card->text, gap);
    return rows + draw_prose(canvas, rest, INK_CHANGE, card->predict, gap);
}

static int draw_prompt(const Card *card, Canvas *canvas, Rect *rest)
{
    g_autofree char *prompt = prompt_of(card);
    Rect words = *rest;
    const Rect mark = rect_cut_left(&words, 2);
    if (mark.height > 0)
        canvas_text(canvas, mark.x, mark.y, INK_CHANGE | BOLD, "▶");
    const int rows = draw_prose(canvas, &words, INK_TEXT, prompt, 0);
    rect_cut_top(rest, rows);
    return rows;
}

/* The result gets at least as many rows as the question had, so that the view seldom moves. */
static int rows(void *state, const Scene *scene, Canvas *canvas, int width)
{
    const Card *card = guide_card(state);
    const gboolean shows_picture =
        scene->pane_choice->enlarged && app_view(card->app) == page_of(card)->last_view;
    if (page_of(card)->beside && shows_picture && canvas->height >= LEAST_ROWS_BESIDE &&
        width >= LESSON_COLUMNS)
        return PANEL_BESIDE;
    Rect ruler = {.width = width - 2};
    const int question = prose_draw(canvas, ruler, INK_TEXT, card->predict);
    const int asking = prose_draw(canvas, ruler, INK_TEXT, card->text) + question;
    const int answer = prose_draw(canvas, ruler, INK_TEXT, card->result);
    const int answering = MAX(answer, MIN(question + answer, USUAL_TEXT_ROWS));
    return 1 + MAX(MAX(asking, answering), LEAST_TEXT_ROWS) + draw_prompt(card, canvas, &ruler);
}

static void draw_below(const Card *card, Canvas *canvas, Rect area)
{
    Rect rule = rect_cut_top(&area, 1);
    canvas_fill(canvas, rule, INK_DIM, "─");
    canvas_shade(canvas, rule, INK_BAR);
    rule = rect_inset(rule, 2, 0);
    g_autofree char *title =
        g_strdup_printf(" %s%s ", page_of(card)->title, has_result(card) ? " · what happened" : "");
    g_autofree char *count =
        g_strdup_printf(" %u of %u ", card->page + 1, card->lesson->pages->len);
    g_autofree char *place = g_strdup_printf(" %s ·%s", card->lesson->title, count);
    const int x = canvas_text_in(canvas, rule.x, rule.y, rule.width, ALIGN_LEFT, BOLD, title);
    rect_cut_left(&rule, x - rule.x);
    canvas_text_in(canvas, rule.x, rule.y, rule.width, ALIGN_RIGHT, INK_DIM,
                   canvas_text_width(canvas, place) < rule.width ? place : count);

    area = rect_inset(area, 1, 0);
    Rect prompt = rect_cut_bottom(&area, draw_prompt(card, canvas, &(Rect){.width = area.width}));
    const int room = area.height;
    Rect ruler = {.width = area.width};
    const int needed = draw_words(card, canvas, &ruler, 0);
    if (has_result(card) && needed + prose_draw(canvas, ruler, INK_DIM, card->predict) <= room)
        draw_prose(canvas, &area, INK_DIM, card->predict, 0);
    draw_words(card, canvas, &area, 0);
    if (needed > room)
        canvas_text_in(canvas, area.x, prompt.y - 1, area.width, ALIGN_RIGHT, INK_CHANGE,
                       " .. enlarge the terminal for more");
    draw_prompt(card, canvas, &prompt);
}

static void draw_contents(const Card *card, Canvas *canvas, Rect rect)
{
    for (guint i = 0; i < card->lesson->pages->len; i++) {
        const Rect row = rect_cut_top(&rect, 1);
        g_autofree char *line =
            g_strdup_printf("%2u  %s", i + 1, lesson_page(card->lesson, i)->title);
        canvas_text_in(canvas, row.x, row.y, row.width, ALIGN_LEFT,
                       i == card->page ? BOLD : INK_DIM, line);
    }
}

/* What stays above a result: the question, and with `whole` the page's text too. */
static int draw_recap(const Card *card, Canvas *canvas, Rect *rest, gboolean whole)
{
    const int rows = whole ? draw_prose(canvas, rest, INK_DIM, card->text, 1) : 0;
    return rows + draw_prose(canvas, rest, INK_DIM, card->predict, 1);
}

static void draw_beside(const Card *card, Canvas *canvas, Rect area)
{
    const guint pages = card->lesson->pages->len;
    const gboolean tall = area.height >= 24;
    g_autofree char *title =
        g_strdup_printf("%s · %u of %u", card->lesson->title, card->page + 1, pages);
    Rect rest = rect_inset(canvas_box(canvas, area, INK_DIM, title), 1, tall);
    rest = rect_inset(rest, rest.width >= 44, 0);
    draw_prose(canvas, &rest, BOLD, page_of(card)->title, 1);
    Rect ruler = {.width = rest.width};
    const int spare =
        rest.height - draw_prompt(card, canvas, &ruler) - draw_words(card, canvas, &ruler, 1);
    if (has_result(card) && spare > 0) {
        if (draw_recap(card, canvas, &ruler, FALSE) < spare)
            draw_recap(card, canvas, &rest, draw_recap(card, canvas, &ruler, TRUE) < spare);
        draw_prose(canvas, &rest, INK_BEST | BOLD, "What happened", 0);
    }
    draw_words(card, canvas, &rest, spare >= 0);
    draw_prompt(card, canvas, &rest);
    if (tall && (int)pages < rest.height)
        draw_contents(card, canvas, rect_cut_bottom(&rest, (int)pages));
}

static void draw(void *state, const Scene *scene G_GNUC_UNUSED, Canvas *canvas, Rect area)
{
    (area.x > 0 ? draw_beside : draw_below)(guide_card(state), canvas, area);
}

static gboolean act(void *state, App *app, const Scene *scene G_GNUC_UNUSED, Action action)
{
    if (action == ACTION_LESSON_BACK) {
        guide_back(state);
    } else if (action != ACTION_LESSON_NEXT) {
        guide_notice(state, action);
        return FALSE;
    } else if (!guide_forward(state)) {
        app_set_panel(app, NULL, NULL);
        app_message(app, "That was the end of the lesson. The run is yours; L lists the lessons.");
    }
    return TRUE;
}

/* The diagnosis is hidden while the run is as the page left it, because it would suggest other
 * keys than the page does. A view's own line stays, unless it speaks of Enter, which now turns the
 * page. */
static gboolean status(void *state, const Scene *scene, Status *line)
{
    const Card *card = guide_card(state);
    const ViewId id = app_view(card->app);
    const gboolean spoken =
        views[id]->status && views[id]->status(app_view_state(card->app, id), scene, line);
    if (spoken ? !strstr(line->text, "Enter") : !scene->snapshot->paused || card->outdated)
        return spoken;
    *line = (Status){.ink = INK_TEXT};
    return TRUE;
}

static void observe(void *state, App *app G_GNUC_UNUSED, const Scene *scene G_GNUC_UNUSED)
{
    guide_follow(state);
}

static void destroy(void *state)
{
    guide_free(state);
}

Guide *lesson_panel_open(App *app, Lesson *lesson)
{
    static const View panel = {
        .name = "Lesson",
        .destroy = destroy,
        .draw = draw,
        .act = act,
        .status = status,
        .observe = observe,
        .rows = rows,
    };
    Guide *guide = guide_new(app, lesson);
    app_set_panel(app, &panel, guide);
    return guide;
}

/* During a lesson, the menu's first item leaves it. */
static void choose(App *app, int item, void *in_lesson)
{
    const int index = item - GPOINTER_TO_INT(in_lesson);
    g_auto(GStrv) names = lesson_names();
    if (index >= 0)
        lesson_panel_open(app, lesson_built_in(names[index]));
    else
        app_set_panel(app, NULL, NULL);
}

void lesson_menu_open(App *app, gboolean in_lesson)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) names = lesson_names();
    if (in_lesson)
        g_ptr_array_add(items, g_strdup("leave\tclose this lesson, and keep its run"));
    for (char **name = names; *name; name++) {
        g_autoptr(Lesson) lesson = lesson_built_in(*name);
        g_ptr_array_add(items, g_strconcat(*name, "\t", lesson->summary, NULL));
    }
    g_ptr_array_add(items, NULL);
    app_menu(app, "Start a lesson (it replaces the present run)", (const char *const *)items->pdata,
             in_lesson, choose, GINT_TO_POINTER(in_lesson));
}
