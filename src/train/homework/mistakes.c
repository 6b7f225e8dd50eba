#include "train/homework/mistakes.h"

#include "base/text.h"

#define BATCHES "the notes on offline and online learning, and the task's batches"
#define COUNTING "the task's number of updates"
#define MOMENTUM "equations 22 and 23"

/* In `reread`, OUTPUT and HIDDEN stand for the task's own equations among 10 to 17. */
static const struct {
    const char *name, *what, *reread;
} mistakes[MISTAKE_COUNT] = {
    [MISTAKE_NO_UPDATE] = {"no-update", "The weights are still those of start.json",
                           "lines 1.25 to 1.34 of Algorithm 1"},
    [MISTAKE_SIGN] = {"sign",
                      "The weights climb the gradient, so the error grows. With delta = r - y, "
                      "each change is added to its weight",
                      "equation OUTPUT"},
    [MISTAKE_NO_SLOPE] = {"no-slope",
                          "The hidden delta lacks the activation's slope, which is z(1 - z) for a "
                          "sigmoid",
                          "equation HIDDEN"},
    [MISTAKE_SLOPE_TWICE] = {"slope-twice",
                             "The slope is taken of a hidden unit's output z as if z were its sum, "
                             "so the activation is applied twice",
                             "equations 3 and HIDDEN"},
    [MISTAKE_SLOPE_TWICE_EVERYWHERE] = {"slope-twice",
                                        "The slope is taken of each unit's output as if that were "
                                        "its sum, so the activation is applied twice",
                                        "equations 3 and HIDDEN"},
    [MISTAKE_OUTPUT_SLOPE] = {"output-slope", NULL, "equation OUTPUT, and the task's output delta"},
    [MISTAKE_SOFTMAX_SLOPE] = {"output-slope",
                               "The output delta treats each softmax output as a sigmoid, but "
                               "every output depends on all the sums",
                               "equation 9, and the task's output delta"},
    [MISTAKE_EARLY_UPDATE] = {"early-update",
                              "The hidden delta is computed from weights that were already "
                              "updated. Find every delta first, and then change the weights",
                              "equation HIDDEN and Algorithm 1"},
    [MISTAKE_NO_BIAS] = {"no-bias",
                         "The biases never change. A bias is the weight from an input that is "
                         "always 1",
                         "equations OUTPUT and HIDDEN, which hold for h = 0 and j = 0 too"},
    [MISTAKE_NO_MOMENTUM] = {"no-momentum", "The momentum term is left out", MOMENTUM},
    [MISTAKE_BATCH_SUM] = {"batch-sum", NULL, BATCHES},
    [MISTAKE_UPDATE_TOO_MANY] = {"count", "The code makes one update too many", COUNTING},
    [MISTAKE_UPDATE_TOO_FEW] = {"count", "The code makes one update too few", COUNTING},
    [MISTAKE_EPOCH_TOO_MANY] = {"count", "The code trains for one epoch too many", COUNTING},
    [MISTAKE_EPOCH_TOO_FEW] = {"count", "The code trains for one epoch too few", COUNTING},
    [MISTAKE_LAST_EPOCH_FINISHED] = {"count",
                                     "The code finishes the last epoch, but should stop within it",
                                     COUNTING},
    [MISTAKE_ONE_UPDATE] = {"count", "The code makes only the first update, which is right",
                            COUNTING},
    [MISTAKE_NO_HIDDEN_UPDATE] = {"no-hidden-update", "Only the output layer's weights change",
                                  "equation HIDDEN"},
    [MISTAKE_NO_HIDDEN_BIAS] = {"no-bias", "The biases of the hidden units never change",
                                "equation HIDDEN, which holds for j = 0 too"},
    [MISTAKE_NO_OUTPUT_BIAS] = {"no-bias", "The biases of the output units never change",
                                "equation OUTPUT, which holds for h = 0 too"},
    [MISTAKE_BIAS_UNUSED] = {"bias-unused", "The forward pass leaves the biases out of the sums",
                             "equations 1 and 4, whose sums begin at 0"},
    [MISTAKE_HIDDEN_SIGN] = {"hidden-sign",
                             "The output weights descend the gradient, but the hidden weights "
                             "climb it",
                             "equation HIDDEN"},
    [MISTAKE_SLOPE_OF_SUM] = {"slope-of-sum",
                              "The formula for the slope, such as z(1 - z), is given a hidden "
                              "unit's sum in place of its output z",
                              "equations 3 and HIDDEN"},
    [MISTAKE_SIGMOID_SLOPE] = {"wrong-slope",
                               "The hidden delta has the sigmoid's slope z(1 - z), but these "
                               "units have another activation",
                               "the task's hidden delta"},
    [MISTAKE_NO_SOFTMAX] = {"no-softmax", "Each output is a sigmoid, but this task has a softmax",
                            "equation 9"},
    [MISTAKE_BACKWARD_TRANSPOSED] = {"transposed",
                                     "The deltas go back through a square matrix the wrong way "
                                     "round. Unit h gets delta[i] times weights[i][h]",
                                     "equation HIDDEN"},
    [MISTAKE_STALE_GRADIENT] = {"stale-gradient",
                                "The gradients are not set back to zero after an update, so they "
                                "pile up",
                                BATCHES},
    [MISTAKE_SHORT_MOMENTUM] = {"short-momentum",
                                "The previous change is remembered without its own momentum term. "
                                "Remember the whole change",
                                MOMENTUM ", and the task's update"},
    [MISTAKE_MOMENTUM_RESET] = {"momentum-reset",
                                "The previous change is forgotten at the start of each epoch",
                                MOMENTUM},
    [MISTAKE_SHORT_BATCH] = {"short-batch",
                             "The short batch that ends an epoch is divided by the full batch "
                             "size, and not by its own",
                             BATCHES},
    [MISTAKE_SHORT_BATCH_DROPPED] = {"short-batch", "The short batch that ends an epoch is skipped",
                                     BATCHES},
    [MISTAKE_NO_PENALTY] = {"no-penalty", "The L1 or L2 penalty is left out", "the task's update"},
    [MISTAKE_BIAS_PENALTY] = {"bias-penalty", "The penalty is applied to the biases too",
                              "the task's update"},
    [MISTAKE_NO_DECAY] = {"no-decay", "The rate does not decay", "the task's update"},
    [MISTAKE_FACTOR] = {"factor", NULL, "equation OUTPUT, and the task's rate"},
    [MISTAKE_TRANSPOSED] = {"transposed",
                            "The numbers are right, but a matrix is written the other way round. "
                            "\"weights\" has a list for each unit, with a number for each input",
                            "equation 1, where w_hj leads from input j to unit h"},
    [MISTAKE_ROUNDED] = {"rounded",
                         "The numbers are right as far as they go, but have too few decimals to "
                         "tell a right program from a wrong one",
                         "the task's form of the answer"},
};

const char *mistake_name(Mistake mistake)
{
    return mistakes[mistake].name;
}

int homework_output_equation(const Homework *homework)
{
    const gboolean has_classes = homework->settings.output != ACTIVATION_LINEAR;
    return 10 + 4 * has_classes + 2 * (homework_outputs(homework) > 1);
}

/* Three mistakes are worded according to the task. */
static char *what_happened(Mistake mistake, const Settings *settings, double factor)
{
    if (mistake == MISTAKE_FACTOR)
        return g_strdup_printf("Every step is %.4g times what it should be, as if the rate were "
                               "%.4g and not %s",
                               factor, factor * settings->rate, number_exact(settings->rate).text);
    if (mistake == MISTAKE_BATCH_SUM)
        return g_strdup(settings->sum_batch
                            ? "The gradients of a batch are averaged, but this task sums them"
                            : "The gradients of a batch are summed, but this task averages them");
    if (mistake != MISTAKE_OUTPUT_SLOPE)
        return g_strdup(mistakes[mistake].what);
    if (settings->loss == LOSS_CROSS_ENTROPY)
        return g_strdup("The output delta has a factor y(1 - y). With cross-entropy that factor "
                        "cancels, and the delta is just r - y");
    if (settings->output == ACTIVATION_LINEAR)
        return g_strdup("The output delta has a factor y(1 - y), but a linear output has the "
                        "slope 1, so the delta is just r - y");
    return g_strdup("The output delta lacks the output's slope, such as y(1 - y). With squared "
                    "error that slope does not cancel");
}

char *mistake_explain(Mistake mistake, const Homework *homework, double factor)
{
    g_autofree char *what = what_happened(mistake, &homework->settings, factor);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s. Reread %s.", what, mistakes[mistake].reread);
    const int equation = homework_output_equation(homework);
    g_string_replace(text, "OUTPUT", number_grouped(equation).text, 0);
    g_string_replace(text, "HIDDEN", number_grouped(equation + 1).text, 0);
    return g_string_free(text, FALSE);
}
