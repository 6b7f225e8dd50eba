/* The step command prints the next update, either worked out or as an exercise. */
#include "base/error.h"
#include "cli/command.h"
#include "cli/open_run.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/worksheet/numbers.h"
#include "cli/worksheet/worksheet.h"
#include "train/analysis/advice.h"

#include <stdio.h>
#include <unistd.h>

/* Rounds to at least `decimals` decimals, and more if the largest would keep under two digits. */
static void round_values(float *values, size_t count, int decimals)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabsf(values[i]));
    if (largest == 0)
        return;
    const double scale = pow(10, fmax(decimals, 1 - floor(log10(largest))));
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(round(values[i] * scale) / scale);
}

/* Rounds the weights, and the examples that the sheet works out, so that a student can do the same
 * by hand. Unscaled values are the user's own figures, and keep more digits. */
static void round_for_hand_work(const Run *run)
{
    const Problem *problem = run->problem;
    const Examples *examples = &problem->sets[SET_TRAIN];
    const int decimals = run->settings.data.scale == SCALE_NONE ? 4 : 2;
    for (size_t t = 0; t < MIN(run_next_batch(run), TRACE_WORKED); t++) {
        const size_t row = run->order[t];
        round_values(examples->x + row * problem->inputs, problem->inputs, decimals);
        round_values(examples->r + row * problem->outputs, problem->outputs, decimals);
    }
    round_values(run->learner->net->block, run->learner->net->block_size, 2);
}

static gboolean run_step(const Invocation *invocation, GError **error)
{
    const Options *options = &invocation->options;
    if (options->json && (options->blank || options->given[OPTION_FORMAT]))
        return fail_usage(error,
                          "--json prints the numbers in place of a sheet, so it cannot go with %s",
                          options->blank ? "--blank" : "--format");
    const char *source = NULL;
    g_autoptr(Run) run = cli_open_run(invocation, &source, error);
    if (!run)
        return FALSE;
    if (run->sealed)
        return fail_with(error, "%s", run->sealed);

    g_autoptr(GPtrArray) idle = findings_new();
    advice_on_idle_settings(idle, run);
    for (guint i = 0; i < idle->len; i++)
        fprintf(stderr, "%s\n", ((const Finding *)idle->pdata[i])->message);

    /* Numbers that the seed drew are rounded for hand work. Those that the user gave never are. */
    const gboolean rounded = !options->load && !run->start_weights && run->applied == 0;
    if (rounded)
        round_for_hand_work(run);
    g_autoptr(Trace) trace = trace_next_unless(run, cli_give_up);
    if (!trace)
        return fail_interrupted(error, "interrupted before the update was worked out");
    if (options->json) {
        json_auto_t *numbers = worksheet_numbers(trace, error);
        if (numbers)
            cli_print_json(numbers);
        return numbers != NULL;
    }

    g_autoptr(GString) out = g_string_new(NULL);
    const gboolean ascii = options->given[OPTION_GLYPHS]
                               ? options->glyphs == GLYPHS_ASCII
                               : isatty(STDOUT_FILENO) && !g_get_charset(NULL);
    const Handout handout = {out, options->format, ascii && options->format == FORMAT_TEXT};
    worksheet_write(&handout, trace, options->blank, rounded);
    fputs(out->str, stdout);
    return TRUE;
}

const Command step_command = {
    .name = "step",
    .operands = "DATA",
    .most_operands = 1,
    .summary = "print the first update with every number worked out",
    .takes =
        {[OPTION_BLANK] = TRUE, [OPTION_FORMAT] = TRUE, [OPTION_LOAD] = TRUE, [OPTION_JSON] = TRUE},
    .run = run_step,
};
