/* This file is the main loop. It answers each key at once, and draws the training's progress as
 * often as the processor and the connection allow. */
#include "ui/loop.h"

#include "ui/pictures/sender.h"

#define ANSWER_US 2000         /* how long a key's frame waits for the training thread */
#define NEXT_KEY_US 20000      /* how long the next of several keys waits for it */
#define LAST_ORDERS_US 300000  /* how long quitting waits for it */
#define FRAME_US 33000         /* the least time between frames that no key asked for */
#define DRAWING_SHARE 6        /* such frames take at most one part in this many of a core */
#define BYTES_A_CELL 16.0      /* a second, on average: 70 KB at 120x36 */
#define LEAST_CELLS (120 * 36) /* a smaller terminal is allowed as much */
#define BURST_US 300000        /* the longest rest, and the most unused time that is saved up */

typedef struct {
    App *app;
    Terminal *terminal;
    PictureSender *pictures;
} Loop;

/* Keeps the frames that no key asked for few enough for a slow connection, and for a core that
 * training needs. */
typedef struct {
    gint64 rested_at; /* when the last frame's drawing has been made up for */
    gint64 sent_at;   /* when its bytes will have gone, at the allowed rate */
} Throttle;

/* Returns the microseconds that its bytes take at the allowed rate. */
static gint64 draw_frame(const Loop *loop, gboolean urgent)
{
    Canvas *canvas = terminal_canvas(loop->terminal);
    const double rate = BYTES_A_CELL * MAX(canvas->width * canvas->height, LEAST_CELLS);
    screen_draw(loop->app, canvas);
    const size_t bytes = terminal_show(loop->terminal, canvas);
    picture_sender_show(loop->pictures, canvas, urgent);
    return (gint64)((double)bytes / rate * G_USEC_PER_SEC);
}

static void show_progress(const Loop *loop, Throttle *throttle)
{
    const gint64 began = g_get_monotonic_time();
    screen_catch_up(loop->app, 0);
    const gint64 sending = draw_frame(loop, FALSE);
    const gint64 took = g_get_monotonic_time() - began;
    throttle->rested_at = began + CLAMP(DRAWING_SHARE * took, FRAME_US, BURST_US);
    throttle->sent_at = CLAMP(throttle->sent_at, began - BURST_US, began) + sending;
}

/* Events that have piled up share a frame, so that a held key or a pasted path never lags. Each
 * still sees what the one before did. FALSE ends the session. */
static gboolean answer(const Loop *loop, Event event)
{
    const gint64 deadline = g_get_monotonic_time() + FRAME_US;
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
    draw_frame(loop, TRUE);
    return TRUE;
}

static void serve(const Loop *loop)
{
    Throttle throttle = {0};
    gboolean news = FALSE;
    draw_frame(loop, TRUE);
    while (!screen_quitting(loop->app)) {
        news |= screen_has_news(loop->app);
        const gint64 wait = MAX(throttle.rested_at, throttle.sent_at) - g_get_monotonic_time();
        gint64 patience = picture_sender_work(loop->pictures);
        if (news && (patience < 0 || wait < patience))
            patience = MAX(wait, 0);
        const Event event = terminal_wait(loop->terminal, patience);
        if (event.kind != EVENT_NONE) {
            if (!answer(loop, event))
                return;
            throttle = (Throttle){0}; /* whatever the key set going shows as soon as it can */
        } else if (news && wait <= 0) {
            news = FALSE;
            show_progress(loop, &throttle);
        }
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
    const Loop loop = {app, terminal, picture_sender_new(terminal)};
    serve(&loop);
    terminal_close(terminal);
    picture_sender_free(loop.pictures);
    *ending = screen_close(app);
    return TRUE;
}
