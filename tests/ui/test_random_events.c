/* Seeded random keys, clicks and resizes. MLPSCOPE_EVENTS and MLPSCOPE_SEED make a longer or a
 * different run; the sanitizers are what make it a strong test. */
#include "base/random.h"
#include "support/check.h"
#include "support/program.h"
#include "support/screen.h"
#include "ui/lesson/panel.h"
#include "ui/pictures/paint_job.h"

#include <unistd.h>

#define EVENTS_A_SESSION 200
#define PICK(random, items) (items)[random_below(random, G_N_ELEMENTS(items))]

/* No answer names a place outside the scratch folder, or a size that would take long. */
static const char *const answers[] = {
    "0",       "1",     "2",   "3",          "-1",         "0.5",   "7,3", "2,2,2",
    "all",     "1e30",  "nan", "relu",       "step",       "adam",  "yes", "1,1,0",
    "100,0,0", "none",  "1-2", "a.svg",      "a.json",     "a.csv", "a.c", "a.onnx",
    "x1*x2",   "rprop", "he",  "rate=0.1,1", "hidden=1,2", "é日",   "",
};

static const char *const starts[][2] = {
    {"xor", "hidden=2"},
    {"moons", "rows=60 hidden=5,3 activation=tanh,relu"},
    {"sine", "rows=30 hidden=3 rate=30 activation=linear"},
    {"iris", "hidden=0 output=step"},
    {"penguins", "batch=all optimizer=adam"},
    {"linnerud", "hidden=4 split=1,0,0"},
    {"digits", "rows=60 hidden=12 batch=7"},
    {"encoder", "hidden=3"},
    {"odd.csv", "hidden=2"},
};

static guint64 from_environment(const char *name, guint64 otherwise)
{
    const char *text = g_getenv(name);
    return text ? g_ascii_strtoull(text, NULL, 10) : otherwise;
}

static Key any_key(Random *random)
{
    static const Key common[] = {KEYS_ENTER,     KEYS_ESCAPE, KEYS_ESCAPE, KEYS_TAB,
                                 KEYS_BACKSPACE, KEYS_DELETE, KEYS_LEFT,   KEYS_RIGHT,
                                 KEYS_UP,        KEYS_DOWN,   1,           0x65e5};
    const char *keys = action_table[random_below(random, ACTION_COUNT)].keys;
    if (!*keys || random_below(random, 4) == 0)
        return PICK(random, common);
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    const Key key = key_from_name(names[random_below(random, g_strv_length(names))]);
    return key == '/' ? KEYS_ESCAPE : key;
}

static void answer(App *app, const char *text)
{
    screen_key(app, KEYS_CONTROL('U'));
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        screen_key(app, g_utf8_get_char(at));
    screen_key(app, KEYS_ENTER);
}

/* With the last file in it, so as not to wander out of the scratch folder. */
static void leave_browser(App *app)
{
    screen_key(app, KEYS_END);
    screen_key(app, KEYS_ENTER);
}

static void resize(Rig *rig, Random *random)
{
    static const int most[][2] = {{400, 120}, {130, 40}, {130, 40}, {90, 26}, {90, 26}, {90, 26}};
    const int *size = PICK(random, most);
    const int least_width = random_below(random, 4) ? 50 : 1,
              least_height = least_width > 1 ? 14 : 1;
    const Look look = {random_below(random, 3), random_below(random, 3)};
    canvas_free(rig->canvas);
    rig->canvas =
        canvas_new(least_width + (int)random_below(random, size[0] - least_width + 1),
                   least_height + (int)random_below(random, size[1] - least_height + 1), look);
}

/* Only what a terminal of this kind can show, with every wide character whole. */
static void assert_showable(const Canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const CanvasCell *cell = &canvas->cells[i];
        const gboolean right_half =
            !cell->character && i % canvas->width > 0 && g_unichar_iswide(cell[-1].character);
        if (cell->ink >= INK_COUNT || cell->background >= INK_COUNT ||
            (!right_half && g_unichar_iscntrl(cell->character)) ||
            (canvas->look.glyphs == TIER_ASCII && cell->character >= 0x80))
            fail_msg("cell %d holds U+%04X", i, cell->character);
    }
}

/* Draws and encodes the frame's pictures, as for a terminal that shows them. */
static void paint_pictures(const Canvas *frame)
{
    PaintJob *job = paint_job_new(frame);
    job->graphics.protocol = PROTOCOL_KITTY;
    job->graphics.cell = frame->cell_size;
    job->packet_size = 4096;
    paint_job_start(job);
    paint_job_free(job);
}

static void one_event(Rig *rig, Random *random, PixelSize cell_size)
{
    const uint32_t kind = random_below(random, 100);
    if (strstr(rig->text, "Open a file in"))
        leave_browser(rig->app);
    else if (kind < 4)
        resize(rig, random);
    else if (kind < 16)
        screen_mouse(rig->app, (Mouse){(int)random_below(random, rig->canvas->width),
                                       (int)random_below(random, rig->canvas->height),
                                       kind < 12   ? 0
                                       : kind < 14 ? 1
                                                   : -1});
    else if (kind < 40 && strstr(rig->text, "ctrl-u"))
        answer(rig->app, PICK(random, answers));
    else
        screen_key(rig->app, any_key(random));

    /* Often the next event comes before the training thread has obeyed. */
    screen_catch_up(rig->app, random_below(random, 2) ? 2000 : 0);
    Canvas *frame = canvas_new(rig->canvas->width, rig->canvas->height, rig->canvas->look);
    frame->cell_size = cell_size;
    screen_draw(rig->app, frame);
    if (cell_size.width > 0 && kind % 8 == 0)
        paint_pictures(frame);
    assert_showable(frame);
    g_free(rig->text);
    rig->text = canvas_to_text(frame);
    canvas_free(frame);
}

TEST(nothing_that_a_user_does_breaks_the_screen)
{
    scratch_file(
        "odd.csv",
        "\"\033[2Jname\",日本語の列,a name that goes on and on and on and on and on,class\n"
        "1,2,u,猫\n2,,v,\"\033]0;dog\a\"\n3,1,u,猫\n4,0,v,\"\033]0;dog\a\"\n");
    g_autofree char *home = g_get_current_dir();
    assert_int_equal(chdir(scratch_path(".")), 0);
    g_auto(GStrv) lessons = lesson_names();
    /* A round of sessions has one on each start, then one in each lesson. */
    const size_t round = G_N_ELEMENTS(starts) + g_strv_length(lessons);
    const guint64 events = from_environment("MLPSCOPE_EVENTS", round * EVENTS_A_SESSION);
    for (guint64 session = 0; session * EVENTS_A_SESSION < events; session++) {
        Random random = random_stream(from_environment("MLPSCOPE_SEED", 1), RANDOM_DATA, session);
        const size_t turn = session % round;
        const char *const *start = starts[turn < G_N_ELEMENTS(starts) ? turn : 0];
        g_autoptr(Rig) rig = rig_open(80, 24, start[0], start[1]);
        if (turn >= G_N_ELEMENTS(starts))
            lesson_panel_open(rig->app, lesson_built_in(lessons[turn - G_N_ELEMENTS(starts)]));
        else if (turn % 4 == 1)
            rig_keys(rig, "o Down Down Down Enter Enter Space Tab Up Space"); /* a drawing */
        const PixelSize cell_size = random_below(&random, 2) ? (PixelSize){6, 12} : (PixelSize){0};
        for (int i = 0; i < EVENTS_A_SESSION; i++)
            one_event(rig, &random, cell_size);
    }
    assert_int_equal(chdir(home), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_that_a_user_does_breaks_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
