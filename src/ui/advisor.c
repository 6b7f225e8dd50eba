#include "ui/advisor.h"

#include "base/text.h"
#include "train/analysis/advice.h"
#include "train/analysis/remedy.h"
#include "ui/player/restart.h"
#include "ui/threads/job.h"

#define WARNING_US (15 * G_USEC_PER_SEC) /* how long a warning about the data is shown */
#define LEAST_EPOCHS_APART 20

/* What some advice is about. */
typedef struct {
    gboolean about_data;
    guint64 generation;
    guint changes; /* how many live changes had been made */
    gint64 epoch;
} Occasion;

/* The job's request has a snapshot, and its result has findings. */
typedef struct {
    Occasion occasion;
    const Snapshot *snapshot;
    GPtrArray *findings;
} Consultation;

struct Advisor {
    App *app;
    Job *job;
    Diagnosis diagnosis;
    guint64 diagnosed_serial;

    const char *warned_source; /* the data that was last looked at, and its target */
    const char *warned_target;
    Occasion asked;
    gboolean due;

    Occasion answered;
    GPtrArray *findings; /* the first is the advice; NULL if there is none */
    gint64 shown_until;
};

static void consultation_free(void *data)
{
    Consultation *consultation = data;
    snapshot_unref(consultation->snapshot);
    g_clear_pointer(&consultation->findings, g_ptr_array_unref);
    g_free(consultation);
}

static void consult(Job *job, void *data)
{
    const Consultation *request = data;
    const Run *run = request->snapshot->run;
    Consultation *result = g_new(Consultation, 1);
    *result =
        (Consultation){request->occasion, NULL,
                       request->occasion.about_data ? problem_findings(run->problem)
                                                    : advice_for_screen(run, job_give_up(job))};
    job_publish(job, result);
}

Advisor *advisor_new(App *app)
{
    Advisor *advisor = g_new0(Advisor, 1);
    advisor->app = app;
    advisor->job = job_new(app, consult, consultation_free, consultation_free);
    return advisor;
}

void advisor_free(Advisor *advisor)
{
    job_free(advisor->job);
    g_clear_pointer(&advisor->findings, g_ptr_array_unref);
    g_free(advisor);
}

const Diagnosis *advisor_diagnosis(Advisor *advisor)
{
    const Snapshot *snapshot = app_scene(advisor->app)->snapshot;
    if (advisor->diagnosed_serial != snapshot->serial)
        advisor->diagnosis = diagnose(snapshot->run);
    advisor->diagnosed_serial = snapshot->serial;
    return &advisor->diagnosis;
}

static gboolean still_holds(Occasion occasion, const Snapshot *now)
{
    return occasion.generation == now->generation &&
           (occasion.about_data || occasion.changes == now->run->applied);
}

static void ask(Advisor *advisor, const Snapshot *now, gboolean about_data)
{
    advisor->asked = (Occasion){about_data, now->generation, now->run->applied, now->run->epoch};
    const Consultation request = {advisor->asked, snapshot_ref(now), NULL};
    job_request(advisor->job, g_memdup2(&request, sizeof request));
}

static void take_result(Advisor *advisor, const Snapshot *now)
{
    Consultation *result = job_result(advisor->job);
    if (!result || !result->findings)
        return;
    g_autoptr(GPtrArray) findings = g_steal_pointer(&result->findings);
    const gboolean keeps_warning = findings->len == 0 && advisor->answered.about_data;
    if (keeps_warning || !still_holds(result->occasion, now))
        return;
    const gboolean was_hidden = advisor->shown_until == 0 && !advisor->answered.about_data &&
                                still_holds(advisor->answered, now) && advisor->findings;
    g_clear_pointer(&advisor->findings, g_ptr_array_unref);
    advisor->findings = findings->len > 0 ? g_steal_pointer(&findings) : NULL;
    advisor->answered = result->occasion;
    if (!was_hidden)
        advisor->shown_until =
            result->occasion.about_data ? g_get_monotonic_time() + WARNING_US : G_MAXINT64;
}

void advisor_follow(Advisor *advisor)
{
    const Scene *scene = app_scene(advisor->app);
    const Snapshot *now = scene->snapshot;
    const gboolean busy = job_busy(advisor->job);
    take_result(advisor, now);
    /* A lesson breaks its runs on purpose, and gives its own advice. */
    advisor->due = !scene->in_lesson && now->run == now->end &&
                   advice_is_due(now->run, advisor_diagnosis(advisor)->state);
    const Occasion asked = advisor->asked;
    if (busy) {
        if (!still_holds(asked, now))
            job_cancel(advisor->job);
    } else if (advisor->warned_source != now->source ||
               advisor->warned_target != now->run->settings.data.target) {
        advisor->warned_source = now->source;
        advisor->warned_target = now->run->settings.data.target;
        ask(advisor, now, TRUE);
    } else if (advisor->due && (asked.about_data || !still_holds(asked, now) ||
                                now->run->epoch >= 2 * asked.epoch + LEAST_EPOCHS_APART)) {
        ask(advisor, now, FALSE);
    }
}

static const Finding *present_advice(const Advisor *advisor)
{
    const Scene *scene = app_scene(advisor->app);
    const gboolean holds = advisor->findings && !scene->in_lesson &&
                           still_holds(advisor->answered, scene->snapshot) &&
                           (advisor->answered.about_data || advisor->due);
    return holds ? advisor->findings->pdata[0] : NULL;
}

/* The figure that the advice calls "now" is out of date once the run has gone on. */
static char *advice_about_run(const Advisor *advisor, const Finding *advice, const char *title)
{
    GString *text = g_string_new("");
    g_string_printf(text, "%s: %s%s", title, advice->message,
                    advice->remedy ? " Press A to apply this." : "");
    g_autofree char *then =
        g_strdup_printf("(at epoch %s: ", number_grouped(advisor->answered.epoch).text);
    if (app_scene(advisor->app)->snapshot->run->epoch != advisor->answered.epoch)
        g_string_replace(text, "(now ", then, 0);
    return g_string_free(text, FALSE);
}

char *advisor_text(const Advisor *advisor, const char *title)
{
    const Finding *advice = present_advice(advisor);
    if (!advice || g_get_monotonic_time() >= advisor->shown_until)
        return NULL;
    if (!advisor->answered.about_data)
        return advice_about_run(advisor, advice, title);
    g_autofree char *words = advice->remedy ? remedy_text(advice->remedy) : NULL;
    return g_strconcat("Warning: ", advice->message, words ? " Press A for " : NULL, words, ".",
                       NULL);
}

void advisor_hide(Advisor *advisor)
{
    advisor->shown_until = 0;
}

void advisor_apply(Advisor *advisor)
{
    App *app = advisor->app;
    const Finding *advice = present_advice(advisor);
    if (!advice || !advice->remedy) {
        app_message(app, job_busy(advisor->job) ? "Remedies are still being tried."
                                                : "There is no advice to apply now.");
        return;
    }
    const gboolean goes_on = remedy_only_moves_limits(advice->remedy);
    Settings settings =
        goes_on ? settings_initial() : restart_settings(app_scene(app)->snapshot->run);
    g_autoptr(GError) error = NULL;
    if (!remedy_apply(&settings, advice->remedy, &error)) {
        app_complain(app, error);
        return;
    }
    for (SettingId id = 0; goes_on && id < SETTING_COUNT; id++) {
        g_autofree char *value = settings_get(&settings, id);
        if (settings_given(&settings, id))
            app_change(app, id, value);
    }
    if (!goes_on)
        app_start_over(app, NULL, &settings);
    app_pause(app, FALSE);
    g_autofree char *words = remedy_text(advice->remedy);
    app_message(app, "%s%s%s.", goes_on ? "Going on" : "Starting over", *words ? " with " : "",
                words);
    g_clear_pointer(&advisor->findings, g_ptr_array_unref);
}
