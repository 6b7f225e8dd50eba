/* This file is the main loop. It answers each key at once, and draws the training's progress as
 * often as the processor and the connection allow. */
#include "ui/loop.h"

#include "ui/pictures/sender.h"
#include "ui/throttle.h"

#define ANSWER_US 2000        /* how long a key's frame waits for the training thread */
#define NEXT_KEY_US 20000     /* how long the next of several keys waits for it */
#define LAST_ORDERS_US 300000 /* how long quitting waits for it */
#define PILE_US 33000         /* the longest that a pile of keys goes without a frame */

typedef struct {
    App *app;
    Terminal *terminal;
    Connection *connection;
    TerminalOutput *text;
    PictureSender *pictures;
    Throttle throttle;
    gboolean has_news; /* that no frame has shown yet */
} Loop;

static void draw_frame(Loop *loop)
{
    Canvas *canvas = terminal_canvas(loop->terminal);
    screen_draw(loop->app, canvas);
    terminal_output_take(loop->text, canvas);
    picture_sender_show(loop->pictures, canvas);
}

static void show_progress(Loop *loop)
{
    const gint64 began = g_get_monotonic_time();
    loop->has_news = FALSE;
    screen_catch_up(loop->app, 0);
    draw_frame(loop);
    throttle_note_frame(&loop->throttle, began, picture_sender_painting_time(loop->pictures));
}

static gboolean has_output(const Loop *loop)
{
    return loop->text->is_behind || picture_sender_is_ready(loop->pictures);
}

/* Text goes first, and pictures fill what is left of the burst if the line is free. */
static void send_burst(Loop *loop)
{
    const gboolean line_is_free = connection_busy(loop->connection) == 0;
    const size_t limit = connection_burst_size(loop->connection);
    connection_begin_burst(loop->connection);
    size_t bytes = terminal_output_send(loop->text, limit);
    throttle_note_text(&loop->throttle, bytes, loop->text->frame);
    if (line_is_free && !loop->text->is_behind && picture_sender_is_ready(loop->pictures))
        bytes += picture_sender_send(loop->pictures, limit - bytes);
    connection_end_burst(loop->connection, bytes);
}

/* This frame does not wait for the line, and whatever the key set going shows as soon as it can. */
static void show_answer(Loop *loop)
{
    draw_frame(loop);
    if (loop->text->is_behind)
        send_burst(loop);
    loop->throttle = (Throttle){0};
}

/* Events that have piled up share a frame, so that a held key or a pasted path never lags. Each
 * still sees what the one before did. FALSE ends the session. */
static gboolean answer(Loop *loop, Event event)
{
    const gint64 deadline = g_get_monotonic_time() + PILE_US;
    for (gboolean piled = FALSE; event.kind != EVENT_NONE; piled = TRUE) {
        if (event.kind == EVENT_LEAVE)
            return FALSE;
        if (piled)
            screen_catch_up(loop->app, NEXT_KEY_US);
        if (event.kind == EVENT_KEY)
            screen_key(loop->app, event.key);
        else if (event.kind == EVENT_MOUSE)
            screen_mouse(loop->app, event.mouse);
        screen_catch_up(loop->app, screen_quitting(loop->app) ? LAST_ORDERS_US : ANSWER_US);
        if (screen_quitting(loop->app))
            return FALSE;
        if (g_get_monotonic_time() > deadline)
            break;
        event = terminal_wait(loop->terminal, 0);
    }
    show_answer(loop);
    return TRUE;
}

/* Draws and sends what is due, and returns how long to wait for an event; -1 is for ever. */
static gint64 work(Loop *loop)
{
    loop->has_news |= screen_has_news(loop->app);
    if (connection_busy(loop->connection) == 0) {
        if (loop->has_news && !loop->text->is_behind && throttle_wait(&loop->throttle) == 0)
            show_progress(loop);
        if (has_output(loop))
            send_burst(loop);
    }
    picture_sender_paint(loop->pictures);
    const gint64 busy = connection_busy(loop->connection);
    if (busy > 0 || has_output(loop))
        return busy;
    return loop->has_news ? throttle_wait(&loop->throttle) : -1;
}

static void serve(Loop *loop)
{
    show_answer(loop);
    for (gint64 patience = 0; !screen_quitting(loop->app); patience = work(loop)) {
        const Event event = terminal_wait(loop->terminal, patience);
        if (event.kind != EVENT_NONE && !answer(loop, event))
            return;
    }
}

static TerminalOptions terminal_options(const Options *options)
{
    static const GlyphTier tiers[] = {
        [GLYPHS_BRAILLE] = TIER_BRAILLE, [GLYPHS_BLOCK] = TIER_BLOCK, [GLYPHS_ASCII] = TIER_ASCII};
    static const Protocol protocols[] = {[GRAPHICS_AUTO] = PROTOCOL_AUTO,
                                         [GRAPHICS_KITTY] = PROTOCOL_KITTY,
                                         [GRAPHICS_SIXEL] = PROTOCOL_SIXEL,
                                         [GRAPHICS_NONE] = PROTOCOL_NONE};
    const gboolean has_theme = options->given[OPTION_THEME];
    const Backdrop backdrop = options->theme == THEME_LIGHT ? BACKDROP_LIGHT : BACKDROP_DARK;
    return (TerminalOptions){
        .most = {tiers[options->glyphs], options->theme == THEME_MONO ? COLOURS_NONE : COLOURS_256},
        .force_glyphs = options->given[OPTION_GLYPHS],
        .force_colour = has_theme,
        .backdrop = has_theme ? backdrop : BACKDROP_UNKNOWN,
        .protocol = protocols[options->graphics],
        .mouse = !options->no_mouse,
    };
}

gboolean loop_run(Run *run, const char *source, const Options *options, LoopSetup setup,
                  void *context, Ending *ending, GError **error)
{
    const TerminalOptions wanted = terminal_options(options);
    Terminal *terminal = terminal_open(&wanted, error);
    if (!terminal) {
        run_free(run);
        return FALSE;
    }
    App *app = screen_new(run, source, options, terminal_wake);
    if (setup)
        setup(app, context);
    Loop loop = {app, terminal, terminal_connection(terminal), terminal_output(terminal),
                 .pictures = picture_sender_new(terminal)};
    serve(&loop);
    terminal_close(terminal);
    picture_sender_free(loop.pictures);
    *ending = screen_close(app);
    return TRUE;
}
