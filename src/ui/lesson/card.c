/* A card is the text of the present page, with the numbers of its runs filled in. */
#include "ui/lesson/guide_private.h"

#include "lesson/wording.h"

#define NUMBERS                                                                            \
    "At epoch {epoch} the training error is {train-loss}. The validation error is "        \
    "{validation-loss}. It gets {train-accuracy} of the training rows right. `Backspace` " \
    "goes back."

/* The text if the page's claim holds, and otherwise something that is true of this run. */
static char *word_if_true(const LessonPage *page, const char *text, const Scope *scope,
                          gboolean *holds)
{
    *holds = TRUE;
    if (page->claim)
        wording_judge(page->claim, scope, holds, NULL);
    const char *usual = "This run is not what the page expected. " NUMBERS;
    return wording_expand(*holds ? text : page->otherwise ? page->otherwise : usual, scope, NULL);
}

static char *word_result(const Guide *guide, const Scope *scope, gboolean *holds)
{
    const char *off_script = this_visit(guide)->off_script;
    if (!off_script)
        return word_if_true(this_page(guide), this_page(guide)->result, scope, holds);
    *holds = FALSE;
    g_autofree char *text =
        g_strdup_printf("You changed %s, so this was your own experiment. " NUMBERS, off_script);
    return wording_expand(text, scope, NULL);
}

/* A page that asks for keys quotes its run from before and after them. Any other page quotes the
 * live run. */
static void write_card(Guide *guide)
{
    const LessonPage *page = this_page(guide);
    const Visit *visit = this_visit(guide);
    g_autofree Moment *earlier = g_new0(Moment, guide->page + 1);
    for (guint i = 0; i < guide->page; i++) {
        const Visit *past = &guide->visits[i];
        const LessonPage *past_page = lesson_page(guide->lesson, i);
        if (past->end && !past->off_script)
            earlier[i] = past->outcome;
        else if (past_page->press.count == 0)
            earlier[i] = moment_of(past->start->run, past_page->folds, NULL);
    }
    const Snapshot *quoted = page->press.count && visit->start ? visit->start : live(guide);
    const Moment moment = moment_of(quoted->run, page->folds, NULL);
    Scope scope = {guide->lesson->names, earlier, &moment, guide->lesson->blank};
    const gboolean ready = !guide->arriving;
    Card *card = &guide->card;
    card_clear(card);
    *card = (Card){.app = guide->app, .lesson = guide->lesson, .page = guide->page};
    card->text = ready && page->press.count == 0
                     ? word_if_true(page, page->text, &scope, &card->as_claimed)
                     : wording_expand(ready ? page->text : NULL, &scope, NULL);
    card->predict = wording_expand(ready ? page->predict : NULL, &scope, NULL);
    card->purpose = wording_expand(ready ? page->purpose : NULL, &scope, NULL);
    scope.now = &visit->outcome;
    card->result =
        ready && visit->end ? word_result(guide, &scope, &card->as_claimed) : g_strdup("");
}

static gboolean has_moved(const Guide *guide, const Snapshot *since)
{
    const Snapshot *now = live(guide);
    return now->generation != guide->end_generation || now->run->update != since->run->update ||
           now->run->applied != since->run->applied;
}

const Card *guide_card(Guide *guide)
{
    guide_take_outcome(guide);
    const LessonPage *page = this_page(guide);
    const Snapshot *now = live(guide), *end = this_visit(guide)->end;
    if (guide->card_is_stale || (page->press.count == 0 && now->serial != guide->card_serial))
        write_card(guide);
    guide->card_is_stale = FALSE;
    guide->card_serial = now->serial;

    Card *card = &guide->card;
    const Action goal = lesson_page_goal(page);
    card->pressed = guide->pressed;
    if (guide->arriving) {
        card->stage = STAGE_ARRIVING;
    } else if (goal == ACTION_COUNT) {
        card->stage = STAGE_READING;
        card->outdated = has_moved(guide, this_visit(guide)->start);
    } else if (end) {
        card->stage = STAGE_DONE;
        card->outdated = has_moved(guide, end);
    } else {
        const gboolean training = goal == ACTION_PAUSE && !now->paused;
        card->stage =
            training || guide->pressed == page->press.count ? STAGE_WORKING : STAGE_ASKING;
        card->off_script = guide_find_off_script(guide);
    }
    return card;
}
