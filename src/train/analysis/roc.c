/* This file sorts the rows of a set by their probability of the second class, and then lowers the
 * threshold past one probability after another. */
#include "train/analysis/roc.h"

#include "net/evaluate.h"

#define SIGN_BIT 0x80000000U

/* Two outputs add up to 1 if they are a softmax, but not if they are two sigmoids. */
float positive_probability(const float *y, int outputs)
{
    const float p = outputs == 1 ? y[0] : y[1] / (y[0] + y[1]);
    return isfinite(p) ? p + 0.0F : 0.5F; /* Adding zero turns −0 into 0. */
}

int predicted_class(const float *y, int outputs, double threshold)
{
    if (threshold == DEFAULT_THRESHOLD)
        return net_class_of(y, outputs);
    return positive_probability(y, outputs) > threshold;
}

typedef struct {
    union {
        float probability;
        uint32_t bits;
    };
    uint32_t is_positive;
} RankedRow;

/* One byte of a whole number that grows as the probability falls. */
static unsigned key_byte(RankedRow row, int shift)
{
    return ((row.bits & SIGN_BIT ? row.bits : ~row.bits ^ SIGN_BIT) >> shift) & 0xff;
}

/* A radix sort, because on a million rows qsort takes longer than several epochs of training. */
static void sort_falling(RankedRow *rows, size_t count)
{
    g_autofree RankedRow *spare = g_new(RankedRow, count);
    for (int shift = 0; shift < 32; shift += 8) {
        const RankedRow *from = shift % 16 ? spare : rows;
        RankedRow *to = shift % 16 ? rows : spare;
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[key_byte(from[i], shift) + 1]++;
        for (int byte = 0; byte < 256; byte++)
            starts[byte + 1] += starts[byte];
        for (size_t i = 0; i < count; i++)
            to[starts[key_byte(from[i], shift)]++] = from[i];
    }
}

/* The area is a sum of trapezoids. Average precision weights the precision at each threshold by the
 * recall that it adds, as scikit-learn does. */
static void measure_curves(Roc *roc)
{
    double area = 0, precisions = 0;
    for (const RocPoint *point = roc->points + 1; point < roc->points + roc->count; point++) {
        const double found = point->true_positives, found_before = point[-1].true_positives;
        area += (point->false_positives - point[-1].false_positives) * (found + found_before) / 2;
        precisions += (found - found_before) * found / (found + point->false_positives);
    }
    const double pairs = (double)roc->positives * (double)roc->negatives;
    roc->auc = pairs > 0 ? area / pairs : NAN;
    roc->average_precision = roc->positives > 0 ? precisions / (double)roc->positives : NAN;
}

Roc *roc_new(const Examples *examples, const float *y, int outputs)
{
    const size_t count = examples->count;
    g_autofree RankedRow *rows = g_new(RankedRow, count);
    for (size_t i = 0; i < count; i++) {
        rows[i].probability = positive_probability(y + i * outputs, outputs);
        rows[i].is_positive = net_class_of(examples->r + i * outputs, outputs) == 1;
    }
    sort_falling(rows, count);

    Roc *roc = g_new(Roc, 1);
    *roc = (Roc){.points = g_new(RocPoint, count + 1)};
    for (size_t i = 0; i <= count; i++) {
        if (i == 0 || i == count || rows[i].bits != rows[i - 1].bits)
            roc->points[roc->count++] =
                (RocPoint){i < count ? rows[i].probability : -INFINITY, (uint32_t)roc->positives,
                           (uint32_t)roc->negatives};
        if (i < count)
            ++*(rows[i].is_positive ? &roc->positives : &roc->negatives);
    }
    measure_curves(roc);
    return roc;
}

void roc_free(Roc *roc)
{
    g_free(roc->points);
    g_free(roc);
}

const RocPoint *roc_at(const Roc *roc, double threshold)
{
    size_t low = 0, high = roc->count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (roc->points[middle].threshold <= threshold)
            high = middle;
        else
            low = middle + 1;
    }
    return &roc->points[low];
}
