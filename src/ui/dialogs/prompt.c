/* A prompt asks for a line of text, which is typed in place of the settings bar. */
#include "ui/dialogs/dialog.h"

#include <string.h>

#define LONGEST_TEXT 4096

typedef struct {
    Dialog dialog;
    char *hint, *label, *complaint;
    GString *text;
    size_t cursor;     /* in bytes */
    gboolean selected; /* until a key says otherwise, typing replaces the suggestion */
    PromptDone done;
    void *context;
} Prompt;

static void draw(Dialog *dialog, Canvas *canvas, const Layout *layout)
{
    const Prompt *prompt = (Prompt *)dialog;
    if (prompt->complaint || prompt->hint)
        dialog_message(canvas, layout, prompt->complaint ? INK_ERROR : INK_DIM,
                       prompt->complaint ? prompt->complaint : prompt->hint);
    Rect line = layout->settings;
    canvas_fill(canvas, line, ON(INK_PAPER), " ");
    const int end = canvas_text_in(canvas, 1, line.y, line.width - 12, ALIGN_LEFT, INK_KEY | BOLD,
                                   prompt->label);
    const gboolean bare = !strchr(":?=", prompt->label[MAX(strlen(prompt->label), 1) - 1]);
    rect_cut_left(&line, canvas_text(canvas, end, line.y, INK_KEY | BOLD, bare ? ": " : " "));

    g_autofree char *before = g_strndup(prompt->text->str, prompt->cursor);
    const int column = canvas_text_width(canvas, before);
    const int x = line.x - MAX(column + 2 - line.width, 0);
    const Rect outer = canvas_clip(canvas, line);
    canvas_text(canvas, x, line.y, prompt->selected ? UNDERLINE : INK_TEXT, prompt->text->str);
    canvas_shade(canvas, (Rect){x + column, line.y, 1, 1}, INK_SELECTED);
    canvas->clip = outer;
}

static void submit(Prompt *prompt, App *app)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strdup(prompt->text->str);
    /* Closed first, so that `done` may open another dialog. */
    app_open_dialog(app, NULL);
    if (prompt->done(app, g_strstrip(text), prompt->context, &error))
        return;
    prompt->complaint = g_strdup(error ? error->message : "That value cannot be used.");
    prompt->selected = TRUE;
    app_open_dialog(app, &prompt->dialog);
}

static void erase(Prompt *prompt, size_t from, size_t to)
{
    g_string_erase(prompt->text, (gssize)from, (gssize)(to - from));
    prompt->cursor = from;
}

static void insert(Prompt *prompt, gunichar character)
{
    if (prompt->selected)
        erase(prompt, 0, prompt->text->len);
    if (prompt->text->len >= LONGEST_TEXT)
        return;
    g_string_insert_unichar(prompt->text, (gssize)prompt->cursor, character);
    prompt->cursor += g_unichar_to_utf8(character, NULL);
}

static void edit(Prompt *prompt, Key key)
{
    const char *text = prompt->text->str, *here = text + prompt->cursor;
    const size_t previous = here > text ? (size_t)(g_utf8_prev_char(here) - text) : 0;
    const size_t next = *here ? (size_t)(g_utf8_next_char(here) - text) : prompt->cursor;
    if (key == KEYS_LEFT)
        prompt->cursor = previous;
    else if (key == KEYS_RIGHT)
        prompt->cursor = next;
    else if (key == KEYS_HOME || key == KEYS_CONTROL('A'))
        prompt->cursor = 0;
    else if (key == KEYS_END || key == KEYS_CONTROL('E'))
        prompt->cursor = prompt->text->len;
    else if (key == KEYS_BACKSPACE)
        erase(prompt, previous, prompt->cursor);
    else if (key == KEYS_DELETE)
        erase(prompt, prompt->cursor, next);
    else if (key == KEYS_CONTROL('U'))
        erase(prompt, 0, prompt->cursor);
    else if (g_unichar_isprint(key))
        insert(prompt, key);
    prompt->selected = FALSE;
}

static void take_key(Dialog *dialog, App *app, Key key)
{
    Prompt *prompt = (Prompt *)dialog;
    g_clear_pointer(&prompt->complaint, g_free);
    if (key == KEYS_ESCAPE)
        app_open_dialog(app, NULL);
    else if (key == KEYS_ENTER)
        submit(prompt, app);
    else
        edit(prompt, key);
}

static void destroy(Dialog *dialog)
{
    Prompt *prompt = (Prompt *)dialog;
    g_free(prompt->hint);
    g_free(prompt->label);
    g_free(prompt->complaint);
    g_string_free(prompt->text, TRUE);
    g_free(prompt);
}

void prompt_open(App *app, const char *hint, const char *label, const char *initial,
                 PromptDone done, void *context)
{
    static const char *const hints[] = {"enter", "accept", "ctrl-u", "clear",
                                        "esc",   "cancel", NULL};
    g_autofree char *valid = g_utf8_make_valid(initial ? initial : "", -1);
    Prompt *prompt = g_new(Prompt, 1);
    *prompt = (Prompt){
        .dialog = {.draw = draw, .key = take_key, .destroy = destroy, .hints = hints},
        .hint = g_strdup(hint),
        .label = g_strchomp(g_strdup(label)),
        .text = g_string_new(valid),
        .cursor = strlen(valid),
        .selected = TRUE,
        .done = done,
        .context = context,
    };
    app_open_dialog(app, &prompt->dialog);
}

void app_prompt(App *app, const char *label, const char *initial, PromptDone done, void *context)
{
    prompt_open(app, NULL, label, initial, done, context);
}
