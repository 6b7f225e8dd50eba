#include "ui/views/weights/readout.h"

#include "base/text.h"

#include <math.h>

#define LABEL_WIDTH 14

typedef struct {
    const char *label, *value, *remark;
} ReadoutLine;

/* One to a line, or two if the rect is low. */
static void draw_readout(Canvas *canvas, Rect rect, const char *title, const ReadoutLine *lines,
                         int count)
{
    const Rect inside = rect_inset(canvas_box(canvas, rect, INK_FAINT, title), 1, 0);
    const int rows = inside.height >= count ? count : (count + 1) / 2;
    const int width = rows == count ? inside.width : inside.width / 2;
    for (int i = 0; i < count && i % rows < inside.height; i++) {
        Rect line = {inside.x + i / rows * width, inside.y + i % rows, width, 1};
        const Rect label = rect_cut_left(&line, LABEL_WIDTH);
        canvas_text_in(canvas, label.x, label.y, label.width, ALIGN_LEFT, INK_DIM, lines[i].label);
        canvas_text_in(canvas, line.x, line.y, line.width, ALIGN_LEFT, BOLD, lines[i].value);
        rect_cut_left(&line, canvas_text_width(canvas, lines[i].value) + 1);
        if (lines[i].remark)
            canvas_text_in(canvas, line.x, line.y, line.width, ALIGN_LEFT, INK_DIM,
                           lines[i].remark);
    }
}

void draw_weight_readout(Canvas *canvas, Rect rect, const Inspection *inspection,
                         WeightIndex weight)
{
    const Run *run = inspection->run;
    const Net *net = run->learner->net;
    g_autofree char *from = label_source(run->problem, net, weight.layer, weight.source);
    g_autofree char *to = label_unit(run->problem, net, weight.layer, weight.unit);
    g_autofree char *title = g_strdup_printf(
        "%s  %s → %s", name_weight(net, weight.layer, weight.unit, weight.source).text, from, to);

    const NumberText value = number_short(weight_in(net, weight), 6);
    const NumberText gradient = number_short(inspection_gradient(inspection, weight), 4);
    const NumberText change = number_short(inspection_change(inspection, weight), 4);
    const NumberText loss = number_short(inspection->loss, 5);
    const gboolean frozen = weight.source == 0 && run->settings.freeze_bias;
    /* Such an optimizer adds more to the weight than the Δw that it keeps. */
    const OptimizerInfo *optimizer = &optimizer_table[run->settings.optimizer];
    const gboolean only_kept = optimizer->extends_descent && optimizer->in_words;
    const char *rows = inspection->sampled ? "on a sample" : NULL;
    const ReadoutLine lines[] = {
        {"value", value.text, frozen ? "frozen" : NULL},
        {"gradient", gradient.text, rows ? rows : "on all rows"},
        {"last change", run->update ? change.text : "none yet", only_kept ? "the stored Δ" : NULL},
        {"training loss", loss.text, rows},
    };
    draw_readout(canvas, rect, title, lines, G_N_ELEMENTS(lines));
}

void draw_activation_readout(Canvas *canvas, Rect rect, const Inspection *inspection, int layer,
                             GridPlace place)
{
    const Chart *chart = g_ptr_array_index(inspection->maps->charts, layer);
    const Grid *grid = chart->grid;
    const gboolean unit_rows = !inspection->units_across;
    const char *names[] = {chart->x.names[place.column], chart->y.names[place.row]};
    const int count = unit_rows ? grid->columns : grid->rows;
    const float *series = grid->values + (unit_rows ? place.row * grid->columns : place.column);
    double sum = 0, low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) {
        const double output = series[unit_rows ? i : i * grid->columns];
        sum += output;
        low = fmin(low, output);
        high = fmax(high, output);
    }
    const NumberText value =
        number_short(grid->values[place.row * grid->columns + place.column], 4);
    const NumberText mean = number_short(sum / count, 3);
    g_autofree char *range =
        g_strdup_printf("%s to %s", number_short(low, 3).text, number_short(high, 3).text);
    const Activation activation = inspection->run->learner->net->layers[layer].activation;
    const ReadoutLine lines[] = {
        {"example", names[!unit_rows], NULL},
        {"output", value.text, activation_names[activation]},
        {"mean", mean.text, "of those shown"},
        {"range", range, NULL},
    };
    draw_readout(canvas, rect, names[unit_rows], lines, G_N_ELEMENTS(lines));
}
