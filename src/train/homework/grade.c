#include "train/homework/grade.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "train/homework/solver.h"

#include <errno.h>
#include <glib/gstdio.h>

/* A misfit is a difference divided by what rounding can explain, so up to 1 is a match. */
#define CLOSE_MISFIT 0.02 /* a match so close that nothing else needs to be tried */
#define LEAST_DECIMALS 4
#define MOST_BYTES 100000000

struct Grader {
    const Homework *homework;
    GiveUp give_up;
    Solution solutions[MISTAKE_FACTOR]; /* each is found when it is first needed */
};

typedef struct {
    DoubleNet *straight, *transposed; /* its matrices read each way round */
    int decimals;                     /* the most that any number has, up to 7 */
} Answer;

/* --- Reading */

static json_t *load_json(const char *path, GError **error)
{
    GStatBuf status;
    g_autofree char *text = NULL;
    gsize size;
    if (g_stat(path, &status) != 0) {
        fail_with(error, "%s", g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(status.st_mode) || status.st_size > MOST_BYTES ||
        !g_file_get_contents(path, &text, &size, NULL)) {
        fail_with(error, "it is not a readable file of at most %d MB", MOST_BYTES / 1000000);
        return NULL;
    }
    const size_t mark = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    json_error_t fault;
    json_t *file = json_loadb(text + mark, size - mark, JSON_DECODE_INT_AS_REAL, &fault);
    if (!file && g_regex_match_simple("'(nan|inf)", fault.text, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        fail_with(error,
                  "line %d holds NaN or infinity, so the training diverged. Hand in the weights "
                  "after one update, and check them with --updates 1",
                  fault.line);
    else if (!file)
        fail_with(error, "it is not JSON in UTF-8 (line %d: %s)", fault.line, fault.text);
    return file;
}

/* The number as it was written, whichever way round its matrix is. */
static double written(const Answer *answer, size_t i)
{
    const double straight = answer->straight->values[i];
    return isnan(straight) ? answer->transposed->values[i] : straight;
}

static gboolean read_answer(Answer *answer, const char *path, const Shape *shape, GError **error)
{
    json_auto_t *file = load_json(path, error);
    const json_t *layers = json_is_array(file) ? file : json_object_get(file, "layers");
    answer->straight = file ? double_net_read(layers, shape, FALSE, error) : NULL;
    if (!answer->straight)
        return FALSE;
    answer->transposed = double_net_read(layers, shape, TRUE, NULL);
    for (size_t i = 0; i < double_net_count(answer->straight); i++)
        while (answer->decimals < 7 &&
               fabs(remainder(written(answer, i) * pow(10, answer->decimals), 1)) > 1e-6)
            answer->decimals++;
    return TRUE;
}

static void answer_clear(Answer *answer)
{
    g_free(answer->straight);
    g_free(answer->transposed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* --- Comparing */

/* Compares one answer with the solutions of one homework. */
typedef struct {
    const DoubleNet *start;
    const Answer *answer;
    int decimals; /* that the answer is taken to be rounded to */
} Comparison;

typedef struct {
    double misfit; /* the largest */
    size_t wrong, first_wrong;
    gboolean is_transposed;
} LayerFit;

/* A weight may be off by the rounding of its printed digits, by a small share of the way that its
 * layer has moved, and by many times what single precision did to this solution. */
static LayerFit fit_numbers(const Comparison *comparison, const DoubleNet *given,
                            const Solution *solution, int layer)
{
    const size_t first = given->starts[layer], end = given->starts[layer + 1];
    const double *right = solution->weights->values;
    double moved = 0;
    for (size_t i = first; i < end; i++)
        moved = fmax(moved, fabs(right[i] - comparison->start->values[i]));
    const double allowed =
        0.6 * pow(10, -MIN(comparison->decimals, 6)) + 1e-4 * moved + 30 * solution->drift;
    LayerFit fit = {.is_transposed = given == comparison->answer->transposed};
    for (size_t i = first; i < end; i++) {
        const double misfit = fabs(given->values[i] - right[i]) / (allowed + 6e-6 * fabs(right[i]));
        fit.misfit = isnan(misfit) ? INFINITY : fmax(fit.misfit, misfit);
        if (!(misfit <= 1) && fit.wrong++ == 0)
            fit.first_wrong = i;
    }
    return fit;
}

/* A square matrix is taken as transposed only if that makes it match. */
static LayerFit fit_layer(const Comparison *comparison, const Solution *solution, int layer)
{
    const Answer *answer = comparison->answer;
    const LayerFit straight = fit_numbers(comparison, answer->straight, solution, layer);
    const LayerFit turned = fit_numbers(comparison, answer->transposed, solution, layer);
    const gboolean has_straight = !isnan(answer->straight->values[answer->straight->starts[layer]]);
    return has_straight && (straight.wrong == 0 || turned.wrong > 0) ? straight : turned;
}

typedef struct {
    Mistake mistake;
    double factor, misfit;
    gboolean is_transposed;
} AnswerFit;

static AnswerFit fit_solution(const Comparison *comparison, const Solution *solution,
                              Mistake mistake)
{
    AnswerFit fit = {mistake, 1, solution->weights ? 0 : INFINITY, FALSE};
    for (int l = 0; solution->weights && l < comparison->start->shape.depth; l++) {
        const LayerFit layer = fit_layer(comparison, solution, l);
        fit.misfit = fmax(fit.misfit, layer.misfit);
        fit.is_transposed |= layer.is_transposed;
    }
    return fit;
}

static void solve_once(size_t mistake, void *context)
{
    Grader *grader = context;
    if (!grader->solutions[mistake].weights)
        grader->solutions[mistake] = homework_solve(grader->homework, mistake, 1, grader->give_up);
}

/* The first solution that matches, unless a later one is far closer: a mistake with a very small
 * effect can lie within the rounding that a right answer is allowed. */
static AnswerFit fit_mistakes(Grader *grader, const Comparison *comparison)
{
    AnswerFit best = fit_solution(comparison, &grader->solutions[MISTAKE_NONE], MISTAKE_NONE);
    if (best.misfit > CLOSE_MISFIT)
        parallel_for(MISTAKE_FACTOR, solve_once, grader);
    for (Mistake mistake = 1; mistake < MISTAKE_FACTOR && best.misfit > CLOSE_MISFIT; mistake++) {
        const AnswerFit fit = fit_solution(comparison, &grader->solutions[mistake], mistake);
        if (fit.misfit <= (best.misfit > 1 ? 1 : best.misfit / 10))
            best = fit;
    }
    return best;
}

/* How far along the line from `from` to `to` the answer lies, as a multiple of that line. */
static double position_along(const Answer *answer, const DoubleNet *from, const DoubleNet *to)
{
    double along = 0, length = 0;
    for (size_t i = 0; i < double_net_count(from); i++) {
        const double step = to->values[i] - from->values[i];
        along += step * (written(answer, i) - from->values[i]);
        length += step * step;
    }
    return along / length;
}

/* Looks for the constant that multiplies every step, by the secant method. It starts from the
 * factor 0, whose solution is the starting weights, and from a guess. */
static AnswerFit search_factor(const Grader *grader, const Comparison *comparison, double factor)
{
    AnswerFit best = {.misfit = INFINITY};
    g_autofree DoubleNet *earlier = double_net_copy(comparison->start);
    double earlier_factor = 0;
    for (int step = 0; step < 12 && isfinite(factor) && best.misfit > CLOSE_MISFIT; step++) {
        const Solution solution =
            homework_solve(grader->homework, MISTAKE_NONE, factor, grader->give_up);
        if (!solution.weights)
            break;
        AnswerFit fit = fit_solution(comparison, &solution, MISTAKE_FACTOR);
        fit.factor = factor;
        best = fit.misfit < best.misfit ? fit : best;
        const double next =
            earlier_factor + (factor - earlier_factor) *
                                 position_along(comparison->answer, earlier, solution.weights);
        g_free(earlier);
        earlier = solution.weights;
        earlier_factor = factor;
        if (fabs(next - factor) < 1e-6 * fabs(factor))
            break;
        factor = next;
    }
    return best;
}

static AnswerFit fit_factor(const Grader *grader, const Comparison *comparison)
{
    const double rows = (double)grader->homework->rows;
    const double guesses[] = {1, 2, 10, 1 / grader->homework->settings.rate, rows, -2};
    for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++) {
        const AnswerFit fit = search_factor(grader, comparison, guesses[i]);
        if (fit.misfit <= 1 && fabs(fit.factor - 1) > 0.005)
            return fit;
    }
    return (AnswerFit){.misfit = INFINITY};
}

/* --- Wording */

static void append_layer(GString *out, const Comparison *comparison, const Solution *right, int l)
{
    const Shape *shape = &comparison->start->shape;
    const size_t sources = (size_t)shape_inputs(shape, l) + 1;
    const LayerFit fit = fit_layer(comparison, right, l);
    g_string_append_printf(out, "\nLayer %d (%s)%s ", l + 1,
                           l == shape->depth - 1 ? "output" : "hidden",
                           fit.is_transposed ? ", written the other way round," : "");
    if (fit.wrong == 0) {
        g_string_append(out, "is right.");
        return;
    }
    const size_t place = fit.first_wrong - comparison->start->starts[l];
    g_string_append_printf(out, "differs in %zu of %zu numbers. The first is ", fit.wrong,
                           sources * (size_t)shape->units[l]);
    if (place % sources == 0)
        g_string_append_printf(out, "bias[%zu]", place / sources);
    else
        g_string_append_printf(out, "weights[%zu][%zu]", place / sources, place % sources - 1);
    g_string_append_printf(out, ", which is %.6g and should be %.6g.",
                           written(comparison->answer, fit.first_wrong),
                           right->weights->values[fit.first_wrong]);
}

/* The layers come in the order of the backward pass, where a fault spreads to the later ones. */
static char *explain_difference(const Grader *grader, const Comparison *comparison)
{
    GString *out = g_string_new("No classic mistake gives these numbers.");
    for (int l = comparison->start->shape.depth - 1; l >= 0; l--)
        append_layer(out, comparison, &grader->solutions[MISTAKE_NONE], l);
    g_string_append(out, grader->homework->settings.updates > 1
                             ? "\nHand in the weights after one update, and check them with "
                               "--updates 1: the fault has not yet spread by then."
                             : "\nWork this update by hand for the first number that differs.");
    return g_string_free(out, FALSE);
}

static Grade grade_answer(Grader *grader, const Answer *answer)
{
    const Homework *homework = grader->homework;
    const Comparison rounded = {homework->start, answer, answer->decimals};
    const Comparison comparison = {homework->start, answer,
                                   answer->decimals < LEAST_DECIMALS ? 6 : answer->decimals};
    AnswerFit fit = fit_mistakes(grader, &comparison);
    if (fit.misfit > 1 && answer->decimals > 0)
        fit = fit_solution(&rounded, &grader->solutions[MISTAKE_NONE], MISTAKE_ROUNDED);
    if (fit.misfit > 1)
        fit = fit_factor(grader, &comparison);
    if (fit.misfit > 1)
        return (Grade){.explanation = explain_difference(grader, &comparison)};
    if (fit.mistake == MISTAKE_NONE && !fit.is_transposed)
        return (Grade){.is_right = TRUE, .explanation = g_strdup("Every weight and bias agrees.")};

    const Mistake mistake = fit.mistake == MISTAKE_NONE ? MISTAKE_TRANSPOSED : fit.mistake;
    g_autofree char *text = mistake_explain(mistake, homework, fit.factor);
    const gboolean has_both = fit.is_transposed && mistake != MISTAKE_TRANSPOSED;
    return (Grade){
        .mistake = mistake,
        .explanation = g_strconcat(
            text, has_both ? "\nAlso, a matrix is written the other way round." : "", NULL)};
}

Grade grader_grade(Grader *grader, const char *path)
{
    g_auto(Answer) answer = {0};
    g_autoptr(GError) error = NULL;
    if (!read_answer(&answer, path, &grader->homework->start->shape, &error)) {
        g_autofree char *cause = text_printable(error->message);
        return (Grade){.explanation = g_strdup_printf("The answer cannot be read: %s.", cause)};
    }
    solve_once(MISTAKE_NONE, grader);
    return give_up_now(grader->give_up) ? (Grade){.explanation = g_strdup("Interrupted.")}
                                        : grade_answer(grader, &answer);
}

/* Most mistakes change nothing at all in a task that they do not apply to, such as no-momentum
 * without momentum. These must always show. A perceptron may rightly stop changing once it has
 * converged. */
static gboolean must_show(Mistake mistake, const Homework *homework)
{
    return mistake == MISTAKE_NO_UPDATE ||
           (mistake == MISTAKE_NO_HIDDEN_UPDATE && homework->start->shape.depth > 1) ||
           (mistake == MISTAKE_EPOCH_TOO_MANY && homework->settings.output != ACTIVATION_STEP);
}

Mistake grader_blind_spot(Grader *grader)
{
    static const Mistake classic[] = {
        MISTAKE_NO_UPDATE,     MISTAKE_NO_HIDDEN_UPDATE, MISTAKE_EPOCH_TOO_MANY,
        MISTAKE_SIGN,          MISTAKE_NO_SLOPE,         MISTAKE_SLOPE_TWICE,
        MISTAKE_OUTPUT_SLOPE,  MISTAKE_EARLY_UPDATE,     MISTAKE_NO_BIAS,
        MISTAKE_NO_MOMENTUM,   MISTAKE_BATCH_SUM,        MISTAKE_UPDATE_TOO_MANY,
        MISTAKE_UPDATE_TOO_FEW};
    const Homework *homework = grader->homework;
    const Solution *right = &grader->solutions[MISTAKE_NONE];
    solve_once(MISTAKE_NONE, grader);
    for (size_t i = 0; i < G_N_ELEMENTS(classic); i++) {
        solve_once(classic[i], grader);
        DoubleNet *wrong = grader->solutions[classic[i]].weights;
        if (give_up_now(grader->give_up))
            break;
        const Answer answer = {wrong, wrong, 7};
        const Comparison comparison = {homework->start, &answer, answer.decimals};
        const gboolean applies =
            must_show(classic[i], homework) || double_net_distance(wrong, right->weights) > 0;
        if (applies && fit_solution(&comparison, right, MISTAKE_NONE).misfit <= CLOSE_MISFIT)
            return classic[i];
    }
    return MISTAKE_NONE;
}

Grader *grader_new(const Homework *homework, GiveUp give_up)
{
    Grader *grader = g_new(Grader, 1);
    *grader = (Grader){.homework = homework, .give_up = give_up};
    return grader;
}

void grader_free(Grader *grader)
{
    for (Mistake mistake = 0; mistake < MISTAKE_FACTOR; mistake++)
        g_free(grader->solutions[mistake].weights);
    g_free(grader);
}
