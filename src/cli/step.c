/* mlpscope step: the next update, worked out or as an exercise. */
#include "cli/command.h"
#include "cli/run.h"
#include "cli/worksheet/worksheet.h"

#include <stdio.h>
#include <unistd.h>

/* To at least `decimals` decimals, and more if the largest would keep under two digits. */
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

/* Copies one side of the next batch, rounding the examples that are worked. Unscaled values are
 * the user's own figures, and keep more digits. */
static float *rounded_batch(const Run *run, const float *values, size_t width)
{
    float *copy = g_new(float, run_next_batch(run) * width);
    for (size_t t = 0; t < run_next_batch(run); t++) {
        memcpy(copy + t * width, values + run->order[t] * width, width * sizeof *copy);
        if (t < TRACE_WORKED)
            round_values(copy + t * width, width, run->settings.data.scale == SCALE_NONE ? 4 : 2);
    }
    return copy;
}

static gboolean run_step(const Invocation *invocation, GError **error)
{
    const Options *options = &invocation->options;
    const char *source = NULL;
    g_autoptr(Run) run = cli_open_run(invocation, &source, error);
    if (!run)
        return FALSE;

    /* Numbers that the seed drew are rounded for hand work. Those that the user gave never are. */
    const gboolean rounded = !options->load && !run->start_weights && run->applied == 0;
    Rows rows = run_rows(run, SET_TRAIN);
    g_autofree float *x = rounded ? rounded_batch(run, rows.x, run->problem->inputs) : NULL;
    g_autofree float *r = rounded ? rounded_batch(run, rows.r, run->problem->outputs) : NULL;
    if (rounded)
        round_values(run->learner->net->block, run->learner->net->block_size, 2);
    rows = (Rows){x, r, run_next_batch(run)};
    g_autoptr(Trace) trace = rounded ? trace_with_rows(run, &rows) : trace_next(run);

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
    .options = "blank format load",
    .run = run_step,
};
