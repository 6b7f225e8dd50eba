#include "plot/chart/ticks.h"

#include <math.h>
#include <stdio.h>

#define SLACK 1e-6
#define SHORTEST_NAME 5 /* columns; rather than cut names further, skip some */
#define MOST_WIDENING 1.35

static const int round_digits[] = {1, 2, 5};

/* The round numbers are ..., 0.5, 1, 2, 5, 10, ..., and 1 has rank 0. */
static double round_number(int rank)
{
    const int decade = (int)floor(rank / 3.0);
    return round_digits[rank - 3 * decade] * pow(10, decade);
}

static int decade_of(double value)
{
    return (int)floor(log10(value) + SLACK);
}

/* Enough digits to tell ticks `step` apart, in one style for all up to `largest`. */
static NumberText tick_number(double value, double step, double largest)
{
    NumberText number = {"0"};
    const int last = decade_of(step), first = decade_of(largest);
    const gboolean plain = first < 5 && first > -4;
    if (plain)
        snprintf(number.text, sizeof number.text, "%.*f", CLAMP(-last, 0, 15), value);
    else if (value == 0)
        return number;
    else if (first == 5 && last >= 2)
        snprintf(number.text, sizeof number.text, "%gk", value / 1e3);
    else if (first >= 6 && first < 9 && last >= 3)
        snprintf(number.text, sizeof number.text, "%gM", value / 1e6);
    else {
        const int power = decade_of(fabs(value));
        snprintf(number.text, sizeof number.text, "%.12ge%d", value / pow(10, power), power);
    }
    return number;
}

static void add_tick(Ticks *ticks, double value, double step, double largest)
{
    ticks->items[ticks->count++] = (Tick){value, NULL, tick_number(value, step, largest)};
}

/* How many multiples of the step lie between low and high; sets which multiple is first. */
static int multiples(double low, double high, double step, double *first)
{
    *first = ceil(low / step - SLACK);
    return (int)(floor(high / step + SLACK) - *first) + 1;
}

static double round_step(double low, double high, int most, gboolean whole)
{
    int rank = 3 * decade_of((high - low) / (most + 1));
    double first;
    if (whole)
        rank = MAX(rank, 0);
    while (multiples(low, high, round_number(rank), &first) > most)
        rank++;
    /* One tick alone gives no scale: rather have too many, and keep only the outer two. */
    while (multiples(low, high, round_number(rank), &first) < MIN(most, 2) && (!whole || rank > 0))
        rank--;
    return round_number(rank);
}

static Ticks stepped_ticks(const AxisRange *range, double step, int most)
{
    Ticks ticks = {0};
    const double largest = MAX(fabs(range->low), fabs(range->high));
    double first;
    const int count = multiples(range->low, range->high, step, &first);
    const int stride = count > most ? count - 1 : 1;
    for (int i = 0; i < count && ticks.count < most; i += stride)
        add_tick(&ticks, (first + i) * step + 0.0, step, largest);
    return ticks;
}

static Ticks linear_ticks(const AxisRange *range, int most, gboolean whole)
{
    return stepped_ticks(range, round_step(range->low, range->high, most, whole), most);
}

/* Every `stride`th round number; none at all if they would be more than `most`. */
static Ticks round_number_ticks(const AxisRange *range, int stride, int most)
{
    Ticks ticks = {0};
    for (int rank = 3 * decade_of(range->low); rank < 3 * decade_of(range->high) + 3; rank++) {
        const double value = round_number(rank);
        if (rank % stride != 0 || !range_holds(range, value))
            continue;
        if (ticks.count == most)
            return (Ticks){0};
        add_tick(&ticks, value, value, value);
    }
    return ticks;
}

static Ticks logarithmic_ticks(const AxisRange *range, int most, gboolean whole)
{
    const double low = log10(range->low), high = log10(range->high);
    Ticks ticks = round_number_ticks(range, 1, most);
    if (ticks.count >= 3)
        return ticks;
    const Ticks decades =
        round_number_ticks(range, 3 * (int)round_step(low, high, most, TRUE), most);
    if (decades.count >= 2)
        return decades;
    return high - low > 0.7 && ticks.count == 2 ? ticks : linear_ticks(range, most, whole);
}

static Ticks named_ticks(GStrv names, int most)
{
    Ticks ticks = {0};
    const int count = (int)g_strv_length(names);
    for (int i = 0; i < count; i += (count + most - 1) / most)
        ticks.items[ticks.count++] = (Tick){.value = i, .name = names[i]};
    return ticks;
}

Ticks axis_ticks(const Axis *axis, const AxisRange *range, int most)
{
    most = CLAMP(most, 1, TICKS_MOST);
    if (axis->names)
        return named_ticks(axis->names, most);
    if (range->logarithmic)
        return logarithmic_ticks(range, most, axis->whole);
    return linear_ticks(range, most, axis->whole);
}

/* The least distance between two ticks, as a share of the axis. */
static double closest_pair(const Ticks *ticks, const AxisRange *range)
{
    double least = 1;
    for (int i = 1; i < ticks->count; i++)
        least = MIN(least, fabs(range_fraction(range, ticks->items[i].value) -
                                range_fraction(range, ticks->items[i - 1].value)));
    return least;
}

Ticks ticks_across(const Axis *axis, const AxisRange *range, int columns)
{
    int most = axis->names ? columns / 2 : CLAMP(columns / 7, 3, 12);
    for (most = MIN(most, TICKS_MOST);; most--) {
        Ticks ticks = axis_ticks(axis, range, most);
        const int widest = ticks_widest(&ticks);
        const int apart = (int)(closest_pair(&ticks, range) * columns + SLACK);
        ticks.room = ticks.count > 1 ? apart - 1 : columns;
        /* A number at the end of the axis is pushed inwards by half its width. */
        const int needed = axis->names ? MIN(widest, SHORTEST_NAME) : widest + widest / 2 + 1;
        if (ticks.room >= needed || most <= 1)
            return ticks;
    }
}

/* Numbers with a blank row between them, if there is room for that and for two numbers. */
static Ticks spaced_ticks(const Axis *axis, const AxisRange *range, int most, int rows)
{
    Ticks ticks = axis_ticks(axis, range, most);
    while (!axis->names && most > 2 && closest_pair(&ticks, range) * rows < 2 - SLACK)
        ticks = axis_ticks(axis, range, --most);
    return ticks;
}

Ticks ticks_on_rows(const Axis *axis, AxisRange *range, int rows)
{
    const int least_apart = rows >= 24 ? 3 : 2;
    const int most = axis->names ? rows : CLAMP((rows + 1) / least_apart, MIN(rows, 2), 12);
    if (axis->names || range->logarithmic || axis->low < axis->high)
        return spaced_ticks(axis, range, most, rows);

    const double length = range->high - range->low;
    double best_step = 0, best_unit = length / rows * MOST_WIDENING;
    double step = round_step(range->low, range->high, most + 1, axis->whole);
    for (int rank = (int)lround(3 * log10(step)); (step = round_number(rank)) <= length / 2;
         rank++) {
        for (int apart = (int)(rows * step / length); apart >= least_apart; apart--) {
            const double unit = step / apart;
            const double top = (floor(range->low / unit + 0.5) + rows - 0.5) * unit;
            if (top >= range->high && unit < best_unit * (best_step > 0 ? 0.9 : 1)) {
                best_step = step;
                best_unit = unit;
            }
        }
    }
    if (best_step == 0)
        return spaced_ticks(axis, range, most, rows);
    range->low = (floor(range->low / best_unit + 0.5) - 0.5) * best_unit;
    range->high = range->low + rows * best_unit;
    return stepped_ticks(range, best_step, TICKS_MOST);
}

int ticks_widest(const Ticks *ticks)
{
    int widest = 0;
    for (int i = 0; i < ticks->count; i++) {
        g_autofree char *text = text_printable(tick_text(&ticks->items[i]));
        widest = MAX(widest, text_width(text));
    }
    return widest;
}

const char *tick_text(const Tick *tick)
{
    return tick->name ? tick->name : tick->number.text;
}
