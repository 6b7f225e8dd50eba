/* mlpscope lesson lists the lessons, shows one on the screen, or prints one as a handout. */
#include "cli/commands/screen.h"

#include "base/error.h"
#include "base/text.h"
#include "cli/progress.h"
#include "ui/lesson/panel.h"
#include "ui/lesson/prose.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define POLL_US 4000

static void list_lessons(void)
{
    g_auto(GStrv) names = lesson_names();
    for (char **name = names; *name; name++) {
        g_autoptr(Lesson) lesson = lesson_built_in(*name);
        printf("%-15s%s\n", *name, lesson->summary);
    }
    puts("\nStart one with 'mlpscope lesson NAME', or your own with 'mlpscope lesson FILE'.");
}

static gboolean check_options(const Settings *settings, GError **error)
{
    for (const Setting *setting = settings_table; setting < settings_table + SETTING_COUNT;
         setting++)
        if (settings_given(settings, setting_id(setting)) && setting_id(setting) != SETTING_SEED)
            return fail_usage(error,
                              "--%s would not match the lesson's text: of a run's settings, a "
                              "lesson takes only --seed",
                              setting->name);
    return TRUE;
}

/* --- Off the screen */

static void print_prose(const char *prose, GlyphTier glyphs)
{
    g_autofree char *plain = prose_plain(prose, LESSON_COLUMNS, glyphs);
    g_auto(GStrv) lines = g_strsplit(plain, "\n", -1);
    for (char **line = lines; *line; line++)
        puts(g_strchomp(*line));
}

static void print_answer_line(const char *label)
{
    g_autofree char *line = g_strnfill(LESSON_COLUMNS - strlen(label) - 1, '_');
    printf("%s %s\n\n", label, line);
}

/* Returns NULL if the user interrupts. */
static const Card *await_stage(App *app, Guide *guide, PageStage least)
{
    for (; !cli_interrupted(); g_usleep(POLL_US)) {
        screen_catch_up(app, POLL_US);
        const Card *card = guide_card(guide);
        if (card->stage >= least)
            return card;
    }
    return NULL;
}

static gboolean print_page(App *app, Guide *guide, GlyphTier glyphs)
{
    const Card *card = await_stage(app, guide, STAGE_ASKING);
    if (!card)
        return FALSE;
    const LessonPage *page = lesson_page(card->lesson, card->page);
    const gboolean blank = card->lesson->blank;
    /* A page that makes a claim and asks nothing explains the answer to the page before. */
    if (blank && card->stage == STAGE_READING && page->claim)
        return TRUE;
    g_autofree char *heading = g_strdup_printf("%u. %s", card->page + 1, page->title);
    print_prose(heading, glyphs);
    print_prose(card->text, glyphs);
    print_prose(card->predict, glyphs);
    if (card->stage != STAGE_READING) {
        g_autofree char *request = card_request(card);
        if (blank && *card->predict)
            print_answer_line("My prediction:");
        print_prose(request, glyphs);
        guide_forward(guide);
        card = await_stage(app, guide, STAGE_DONE);
        if (!card)
            return FALSE;
        if (blank)
            print_answer_line("What happened:");
        else
            print_prose(card->result, glyphs);
    }
    if (!card->as_claimed && !blank)
        printf("(The claim of [%s] did not hold.)\n\n", page->name);
    return TRUE;
}

static gboolean print_lesson(Lesson *lesson, Run *run, const Options *options, GError **error)
{
    const GlyphTier glyphs = options->glyphs == GLYPHS_ASCII ? TIER_ASCII : TIER_BRAILLE;
    print_prose(lesson->title, glyphs);
    App *app = screen_new(run, lesson_page(lesson, 0)->source, options, NULL);
    Guide *guide = lesson_panel_open(app, lesson);
    while (print_page(app, guide, glyphs) && guide_forward(guide))
        continue;
    const Ending ending = screen_close(app);
    snapshot_unref(ending.snapshot);
    g_free(ending.complaint);
    if (cli_interrupted())
        fail_interrupted(error, "interrupted");
    return !cli_interrupted();
}

/* --- The command */

static void open_panel(App *app, void *lesson)
{
    lesson_panel_open(app, g_steal_pointer((Lesson **)lesson));
}

/* A lesson may have many mistakes. main() prints the last. */
static gboolean report_mistakes(const GError *mistakes, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(mistakes->message, "\n", -1);
    char **line = lines;
    for (; line[1]; line++) {
        g_autofree char *printable = text_printable(*line);
        fprintf(stderr, "mlpscope: %s\n", printable);
    }
    return fail_with(error, "%s", *line);
}

static gboolean run_lesson(const Invocation *invocation, GError **error)
{
    if (!check_options(&invocation->options.settings, error))
        return FALSE;
    if (!invocation->operands[0]) {
        list_lessons();
        return TRUE;
    }
    Run *run;
    g_autoptr(GError) mistakes = NULL;
    g_autoptr(Lesson) lesson = lesson_open(invocation->operands[0], &invocation->options,
                                           cli_load_progress, &run, &mistakes);
    cli_progress_clear();
    if (!lesson)
        return report_mistakes(mistakes, error);
    Options options = invocation->options;
    options.paused = TRUE;
    lesson->blank = options.blank;
    if (options.blank || !isatty(STDOUT_FILENO))
        return print_lesson(g_steal_pointer(&lesson), run, &options, error);
    return cli_show_run(run, lesson_page(lesson, 0)->source, &options, open_panel, &lesson, error);
}

const Command lesson_command = {
    .name = "lesson",
    .operands = "[NAME|FILE]",
    .most_operands = 1,
    .summary = "follow a guided lesson; without NAME, list the built-in ones",
    .takes = {[OPTION_BLANK] = TRUE},
    .run = run_lesson,
};
