/* The connections of the diagram, and their labels. */
#include "ui/views/step/diagram_parts.h"

#include "train/worked/working.h"

#include <string.h>

#define LABELLED_CONNECTIONS 6 /* a gap with no more than this labels them all */

typedef enum { EMPHASIS_CHOSEN, EMPHASIS_LIT, EMPHASIS_NONE } Emphasis;

typedef struct {
    WeightIndex weight;
    int left, right; /* the first column of the gap, and the one after it */
    int from, to;    /* rows */
} Connection;

/* An error flows back along the weights that lead out of a unit. All else concerns those into it.
 */
static gboolean fans_out(const Painter *painter, int layer)
{
    return painter->phase.kind == PHASE_BACKWARD && layer == painter->phase.layer + 1;
}

static gboolean in_chosen_fan(const Painter *painter, WeightIndex at)
{
    const int *chosen = painter->focus->units;
    return fans_out(painter, at.layer) ? at.source == chosen[at.layer] + 1
                                       : at.unit == chosen[at.layer + 1];
}

static Connection connection_at(const Painter *painter, int gap, int index)
{
    const DiagramColumn *left = &painter->diagram->columns[gap], *right = left + 1;
    const int i = index % left->count, k = index / left->count;
    return (Connection){
        .weight = {painter->diagram->first + gap, right->units[k], left->units[i] + 1},
        .left = left->x + left->width,
        .right = right->x,
        .from = left->rows[i],
        .to = right->rows[k]};
}

static int connection_count(const Painter *painter, int gap)
{
    return painter->diagram->columns[gap].count * painter->diagram->columns[gap + 1].count;
}

static Emphasis emphasis_of(const Painter *painter, const Connection *connection)
{
    if (memcmp(&connection->weight, &painter->chosen, sizeof painter->chosen) == 0)
        return EMPHASIS_CHOSEN;
    const PhaseKind kind = painter->phase.kind;
    const int layer = connection->weight.layer;
    const gboolean active = kind == PHASE_FORWARD || kind == PHASE_UPDATE
                                ? layer == painter->chosen.layer
                                : fans_out(painter, layer);
    return active && in_chosen_fan(painter, connection->weight) ? EMPHASIS_LIT : EMPHASIS_NONE;
}

/* Where a gap has more connections than it can keep apart, only one unit's are drawn. */
static gboolean is_drawn(const Painter *painter, int gap, const Connection *line)
{
    const int per_row = painter->canvas->look.glyphs == TIER_BRAILLE ? 2 : 1;
    return connection_count(painter, gap) <= per_row * painter->diagram->area.height ||
           in_chosen_fan(painter, line->weight);
}

static void draw_lines(const Painter *painter, int gap, Emphasis emphasis)
{
    static const Ink inks[] = {INK_TRAIN, INK_CHANGE, INK_FAINT};
    for (int index = 0; index < connection_count(painter, gap); index++) {
        const Connection line = connection_at(painter, gap, index);
        if (emphasis_of(painter, &line) == emphasis && is_drawn(painter, gap, &line))
            canvas_line(painter->canvas, line.left * DOTS_ACROSS + 2, line.from * DOTS_DOWN + 2,
                        line.right * DOTS_ACROSS - 3, line.to * DOTS_DOWN + 2, inks[emphasis]);
    }
}

/* A cell has one colour, so the idle dots that share a cell with a lit line have to go. */
static void clear_lit_cells(const Painter *painter, Rect gap)
{
    gap = rect_intersect(gap, painter->canvas->clip);
    for (int y = gap.y; y < gap.y + gap.height; y++)
        for (int x = gap.x; x < gap.x + gap.width; x++)
            if (canvas_cell(painter->canvas, x, y)->ink != INK_FAINT)
                canvas_text(painter->canvas, x, y, INK_TEXT, " ");
}

static void draw_connections(const Painter *painter, int gap)
{
    const Connection first = connection_at(painter, gap, 0);
    const Rect area = painter->diagram->area;
    for (int emphasis = EMPHASIS_NONE; emphasis >= EMPHASIS_CHOSEN; emphasis--)
        draw_lines(painter, gap, emphasis);
    clear_lit_cells(painter, (Rect){first.left, area.y, first.right - first.left, area.height});
    draw_lines(painter, gap, EMPHASIS_LIT);
    draw_lines(painter, gap, EMPHASIS_CHOSEN);
}

/* --- Labels on connections */

/* The fullest wording that fits: in the update phase, the weight's new value. NULL if none does. */
static char *label_text(const Painter *painter, WeightIndex at, Emphasis emphasis, int room)
{
    const gboolean updated = painter->phase.kind == PHASE_UPDATE;
    const Operand weight = operand_weight(painter->trace, at);
    const double value = updated ? weight_in(painter->trace->after, at) : weight.value;
    const NumberText full = number_worked(value);
    const NumberText shortened = strlen(full.text) > VALUE_WIDTH ? diagram_number(value) : full;
    g_autoptr(GPtrArray) wordings = g_ptr_array_new_with_free_func(g_free);
    if (updated && emphasis == EMPHASIS_CHOSEN)
        g_ptr_array_add(wordings, g_strdup_printf("%s %s → %s", weight.symbol,
                                                  number_worked(weight.value).text, full.text));
    if (updated)
        g_ptr_array_add(wordings, g_strdup_printf("%s %s", weight.symbol, full.text));
    g_ptr_array_add(wordings, g_strdup_printf("%s %s", weight.symbol, shortened.text));
    if (emphasis == EMPHASIS_CHOSEN)
        g_ptr_array_add(wordings, g_strdup(weight.symbol));
    for (guint i = 0; i < wordings->len; i++)
        if (canvas_text_width(painter->canvas, wordings->pdata[i]) <= room)
            return g_ptr_array_steal_index(wordings, i);
    return NULL;
}

static gboolean is_free(const Diagram *diagram, Rect rect)
{
    const Rect padded = {rect.x - 1, rect.y, rect.width + 2, 1};
    for (int i = 0; i < diagram->label_count; i++) {
        const Rect shared = rect_intersect(padded, diagram->labels[i].rect);
        if (shared.width > 0 && shared.height > 0)
            return FALSE;
    }
    return diagram->label_count < (int)G_N_ELEMENTS(diagram->labels);
}

/* Where a label goes at some fraction of the way along its line. A level line keeps it to one side
 * if the units leave room. */
static Rect label_rect(const Painter *painter, const Connection *line, double along, int width,
                       gboolean spaced)
{
    const Rect area = painter->diagram->area;
    const int x = line->left + (int)lround(along * (line->right - line->left) - width / 2.0);
    const int margin = MIN((line->right - line->left - width) / 2, 2);
    int y = line->from + (int)lround(along * (line->to - line->from));
    if (line->from == line->to && spaced)
        y += y > area.y + area.height / 2 ? 1 : -1;
    return (Rect){CLAMP(x, line->left + margin, line->right - margin - width),
                  CLAMP(y, area.y, area.y + area.height - 1), width, 1};
}

/* How far along its line a label is best placed. Lines cross in the middle of a gap, and those of
 * a fan are furthest apart at its open end. */
static double label_place(const Painter *painter, const Connection *line, gboolean spaced)
{
    if (line->weight.source == 0)
        return 1;
    if (spaced)
        return line->from == line->to ? 0.5 : 0.25;
    return fans_out(painter, line->weight.layer) ? 1 : 0;
}

static void draw_label(const Painter *painter, const Connection *line, Emphasis emphasis,
                       gboolean spaced)
{
    const gboolean cursor = !focus_on_unit(painter->focus);
    const Style styles[] = {cursor ? ON(INK_SELECTED) | BOLD : INK_TRAIN, INK_CHANGE,
                            painter->phase.kind == PHASE_UPDATE ? INK_TEXT : INK_DIM};
    g_autofree char *text =
        label_text(painter, line->weight, emphasis, line->right - line->left - (spaced ? 0 : 2));
    if (!text)
        return;
    const double first = label_place(painter, line, spaced);
    const double tries[] = {first, fmod(first + 0.5, 1)};
    Diagram *diagram = painter->diagram;
    for (int i = 0; i < 2; i++) {
        const Rect rect =
            label_rect(painter, line, tries[i], canvas_text_width(painter->canvas, text), spaced);
        if (is_free(diagram, rect)) {
            diagram->labels[diagram->label_count++] = (DiagramLabel){rect, line->weight};
            canvas_text(painter->canvas, rect.x, rect.y, styles[emphasis], text);
            return;
        }
    }
}

static void draw_labels(const Painter *painter, int gap)
{
    const int count = connection_count(painter, gap);
    const DiagramColumn *left = &painter->diagram->columns[gap];
    const gboolean spaced = count <= LABELLED_CONNECTIONS && MIN(left->pitch, left[1].pitch) > 1;
    for (int emphasis = EMPHASIS_CHOSEN; emphasis <= (spaced ? EMPHASIS_NONE : EMPHASIS_LIT);
         emphasis++) {
        for (int index = 0; index < count; index++) {
            Connection line = connection_at(painter, gap, index);
            if (emphasis == EMPHASIS_CHOSEN && painter->chosen.source == 0 &&
                index % left->count == 0) {
                line.weight.source = 0; /* a bias has no line, and stands beside its unit */
                line.from = line.to;
            }
            if (emphasis_of(painter, &line) == (Emphasis)emphasis)
                draw_label(painter, &line, emphasis, spaced);
        }
    }
}

void diagram_draw_gap(const Painter *painter, int gap)
{
    draw_connections(painter, gap);
    draw_labels(painter, gap);
}
