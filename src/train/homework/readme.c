/* This file writes a homework's README. It is Markdown that reads well as plain text, and it holds
 * only the equations that this task needs. */
#include "train/homework/homework.h"

#include "base/text.h"
#include "net/loss.h"
#include "train/homework/mistakes.h"

enum { LINE_WIDTH = 79 };

static void paragraph(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void paragraph(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_c(out, '\n');
    text_append_words(out, text, 0, LINE_WIDTH);
    g_string_append_c(out, '\n');
}

/* Appends one of an activation's formulas, with the variable in place of each %. */
static void append_formula(GString *out, const char *formula, const char *variable)
{
    g_autoptr(GString) text = g_string_new(formula);
    g_string_replace(text, "%", variable, 0);
    g_string_append(out, text->str);
}

static void append_files(GString *out, const Homework *homework, const Problem *problem)
{
    paragraph(out, "## The files");
    paragraph(out,
              "`train.csv` has a header and then %s rows. Each row holds %d input%s x, and then %d "
              "target%s r. The numbers are already encoded and scaled, so use them as they are. "
              "`validation.csv` and `test.csv` have the same form. You can score your network on "
              "them, but the answer does not depend on them.",
              number_grouped((gint64)homework->rows).text, problem->inputs,
              text_plural(problem->inputs), problem->outputs, text_plural(problem->outputs));
    paragraph(out, "`start.json` holds the starting weights as a list of `layers`, from the inputs "
                   "to the outputs. In each layer, `weights[h][j]` leads from input j to unit h, "
                   "and `bias[h]` is the bias of unit h. Its `task` repeats the settings below.");
}

static void append_forward(GString *out, const Shape *shape)
{
    paragraph(out, "## Forward");
    paragraph(out, "Each unit h adds up its inputs (equations 1 and 4). The inputs of the first "
                   "layer are x, and those of any other are the outputs of the layer before it.");
    g_string_append(out, "\n    sum[h] = bias[h] + Σ_j weights[h][j] · input[j]\n\n"
                         "| layer | units | activation | a unit's output |\n|---|---|---|---|\n");
    for (int l = 0; l < shape->depth; l++) {
        const Activation activation = shape->activations[l];
        const gboolean is_output = l == shape->depth - 1;
        g_string_append_printf(out, "| %d, %s | %d | %s | %c = ", l + 1,
                               is_output ? "output" : "hidden", shape->units[l],
                               activation_names[activation], is_output ? 'y' : 'z');
        append_formula(out,
                       activation == ACTIVATION_SOFTMAX
                           ? "exp(%) / Σ_k exp(%[k])"
                           : activation_table[activation].value_formula,
                       "sum");
        g_string_append(out, " |\n");
    }
}

/* Appends " · " and the slope, unless that is 1. */
static void append_slope(GString *out, Activation activation, const char *variable)
{
    if (!activation_table[activation].slope_formula)
        return;
    g_string_append(out, " · ");
    append_formula(out, activation_table[activation].slope_formula, variable);
}

static void append_backward(GString *out, const Homework *homework)
{
    const Shape *shape = &homework->start->shape;
    const Activation output = homework->settings.output;
    const gboolean is_squared = homework->settings.loss == LOSS_SQUARED;
    const gboolean is_in_notes = !is_squared || output == ACTIVATION_LINEAR;
    const int equation = homework_output_equation(homework);
    paragraph(out, "## Backward");
    paragraph(out, "The loss is %s. Each output unit i has this δ (%s equation %d):",
              is_squared ? "the squared error, ½ Σ (r − y)²" : "the cross-entropy",
              is_in_notes ? "as in" : "compare", equation);
    g_string_append(out, "\n    δ[i] = ");
    if (output_delta_is_plain(homework->settings.loss, output)) {
        g_string_append(out, "r[i] − y[i]");
    } else if (output == ACTIVATION_SOFTMAX) {
        g_string_append(out, "(r[i] − y[i] − Σ_k (r[k] − y[k]) · y[k]) · y[i]");
    } else {
        g_string_append(out, "(r[i] − y[i])");
        append_slope(out, output, "y[i]");
    }
    g_string_append_c(out, '\n');
    for (int l = shape->depth - 2; l >= 0; l--) {
        paragraph(out,
                  "Each unit h of layer %d gets its δ from the units i of layer %d, through that "
                  "layer's weights (equation %d):",
                  l + 1, l + 2, equation + 1);
        g_string_append(out, "\n    δ[h] = (Σ_i δ[i] · weights[i][h])");
        append_slope(out, shape->activations[l], "z[h]");
        g_string_append_c(out, '\n');
    }
    paragraph(out, "Find every δ before you change any weight. One row then gives each weight and "
                   "bias its gradient:");
    g_string_append(out, "\n    gradient of weights[h][j] = −δ[h] · input[j]\n"
                         "    gradient of bias[h]       = −δ[h]\n");
}

static void append_rows(GString *out, const Homework *homework)
{
    const size_t batch = homework_batch(homework), left = homework->rows % batch;
    const char *combined = homework->settings.sum_batch ? "sum" : "mean";
    if (batch == 1) {
        paragraph(out,
                  "Each update takes the next row of `train.csv`, and g is that row's gradient.");
    } else {
        paragraph(out,
                  "Each update takes the next %zu rows of `train.csv`, and g is the %s of their "
                  "gradients.",
                  batch, combined);
        if (left > 0)
            paragraph(out,
                      "The last update of an epoch takes only the %zu row%s left, and g is the "
                      "%s over those.",
                      left, text_plural(left), combined);
    }
    const gint64 epoch = homework_updates_per_epoch(homework);
    paragraph(out,
              "An epoch is one pass through the file, which is %s update%s. The next epoch "
              "begins at the first row again. Never shuffle the rows.",
              number_grouped(epoch).text, text_plural(epoch));
}

static void append_update(GString *out, const Homework *homework)
{
    const Settings *settings = &homework->settings;
    paragraph(out, "## Update");
    append_rows(out, homework);
    if (settings->l1 > 0 || settings->l2 > 0)
        paragraph(out,
                  "For each weight w, but not for a bias, add the penalty %s · w + %s · "
                  "sign(w) to g, once in each update.",
                  number_exact(settings->l2).text, number_exact(settings->l1).text);
    paragraph(out, "Change each %s like this:",
              settings->freeze_bias ? "weight w, but never a bias," : "weight or bias w");
    g_string_append_printf(out, "\n    Δw = −η · g%s\n    w  = w + Δw\n",
                           settings->momentum > 0 ? " + α · (the previous Δw)" : "");
    if (settings->decay > 0)
        paragraph(out,
                  "The learning rate η is %s / (1 + %s · n), where n is the number of whole "
                  "epochs done so far.",
                  number_exact(settings->rate).text, number_exact(settings->decay).text);
    else
        paragraph(out, "The learning rate η is %s.", number_exact(settings->rate).text);
    if (settings->momentum > 0)
        paragraph(out,
                  "The momentum α is %s (equations 22 and 23). The previous Δw starts at 0. It "
                  "includes its own momentum term, and carries over from epoch to epoch.",
                  number_exact(settings->momentum).text);
}

char *homework_readme(const Homework *homework, const Problem *problem)
{
    const NumberText updates = number_grouped(homework->settings.updates);
    const char *plural = text_plural(homework->settings.updates);
    GString *out = g_string_new("# Homework: write backpropagation\n");
    paragraph(
        out,
        "Write a program, in any language, that starts from the weights in `start.json`, makes "
        "exactly **%s update%s** on the rows of `train.csv`, and writes the weights that result. "
        "The equation numbers are those of Lynne Parker's *Notes on Multilayer, Feedforward "
        "Neural Networks*.",
        updates.text, plural);
    append_files(out, homework, problem);
    append_forward(out, &homework->start->shape);
    append_backward(out, homework);
    append_update(out, homework);
    paragraph(out, "## The answer");
    paragraph(out,
              "Hand in one JSON file with the `layers` after %s update%s, in the same form as in "
              "`start.json`. Single or double precision will do. Write the numbers with all their "
              "digits, and never with fewer than six decimals.",
              updates.text, plural);
    g_string_append(out,
                    "\n    {\"layers\": [{\"weights\": [[...], ...], \"bias\": [...]}, ...]}\n");
    paragraph(out,
              "If you have mlpscope, the first command below checks your answer, and names the "
              "mistake if it is a common one. If you are stuck, stop your program after one "
              "update and use the second.");
    g_string_append(out, "\n    mlpscope check . answer.json\n"
                         "    mlpscope check . answer.json --updates 1\n");
    return g_string_free(out, FALSE);
}
