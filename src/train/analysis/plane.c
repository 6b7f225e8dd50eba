#include "train/analysis/plane.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#define ITERATIONS 24
#define BLOWN_UP 30 /* times the largest weight */

static double net_largest(const Net *net)
{
    return net_is_finite(net) ? fabsf(net->block[cblas_isamax((int)net->block_size, net->block, 1)])
                              : INFINITY;
}

static double blow_up_size(const Net *net)
{
    return BLOWN_UP * (1 + net_largest(net));
}

gboolean has_run_away(const Net *net, const Net *from)
{
    return !(net_largest(net) < blow_up_size(from));
}

/* The path's points less the origin, a row each. */
typedef struct {
    float *values;
    gint64 *updates;
    int count, size;
} Offsets;

static Offsets offsets_of(const Trail *trail, const Run *end)
{
    const Net *origin = end->learner->net;
    const Shape shape = net_shape(origin);
    const double limit = blow_up_size(origin);
    const size_t count = same_sizes(&shape, &trail->shape) ? trail->count : 0;
    Offsets offsets = {.values = g_new(float, count * origin->block_size),
                       .updates = g_new(gint64, count),
                       .size = (int)origin->block_size};
    for (size_t i = 0; i < count; i++) {
        const gint64 update = trail->updates[i];
        const float *point = trail_point(trail, i);
        float *row = offsets.values + (size_t)offsets.count * offsets.size;
        gboolean usable = update < end->update;
        for (int k = 0; k < offsets.size && usable; k++) {
            row[k] = point[k] - origin->block[k];
            usable = fabsf(row[k]) < limit;
        }
        if (usable)
            offsets.updates[offsets.count++] = update;
    }
    return offsets;
}

/* Takes out what lies along `other`, if any, and scales to unit length. FALSE if nothing is left.
 */
static gboolean normalise(float *direction, const float *other, int size)
{
    const float before = cblas_snrm2(size, direction, 1);
    for (int pass = 0; pass < 2 && other; pass++) /* the second removes the first one's rounding */
        cblas_saxpy(size, -cblas_sdot(size, direction, 1, other, 1), other, 1, direction, 1);
    const float length = cblas_snrm2(size, direction, 1);
    if (!(length > 1e-5f * before && length > 1e-30f))
        return FALSE;
    cblas_sscal(size, 1 / length, direction, 1);
    return TRUE;
}

/* The direction in which the rows are largest, at right angles to `other`: power iteration from a
 * fixed random direction, which stays if the path has none to offer. */
static void find_direction(const Offsets *offsets, Net *axis, const Net *other)
{
    const int size = offsets->size, count = offsets->count;
    const float *earlier = other ? other->block : NULL;
    Random random = random_stream(0, RANDOM_WEIGHTS, other != NULL);
    net_randomize(axis, 1, &random);
    normalise(axis->block, earlier, size);

    g_autofree float *next = g_new(float, size);
    for (int i = 0; i < ITERATIONS && count > 0; i++) {
        /* Row by row: a matrix call would take one of the buffers that net/fast/blas.c counts. */
        memset(next, 0, size * sizeof *next);
        for (int k = 0; k < count; k++) {
            const float *row = offsets->values + (size_t)k * size;
            cblas_saxpy(size, cblas_sdot(size, row, 1, axis->block, 1), row, 1, next, 1);
        }
        if (!normalise(next, earlier, size))
            break;
        memcpy(axis->block, next, size * sizeof *next);
    }
}

/* The first direction is that of the whole journey. The second is that of the steps taken across
 * it: the journey's own second direction would be its slow curve, and would hide any zigzag. */
static void find_main_plane(const Offsets *offsets, Net *axes[2])
{
    const size_t values = (size_t)offsets->count * offsets->size;
    Offsets steps = *offsets;
    steps.values = g_memdup2(offsets->values, values * sizeof(float));
    for (size_t k = 0; k + offsets->size < values; k++)
        steps.values[k] -= steps.values[k + offsets->size];
    find_direction(offsets, axes[0], NULL);
    find_direction(&steps, axes[1], axes[0]);
    g_free(steps.values);

    /* The path starts on the negative side, so that the picture does not flip from frame to frame.
     */
    for (int i = 0; i < 2 && values > 0; i++)
        if (cblas_sdot(offsets->size, offsets->values, 1, axes[i]->block, 1) > 0)
            cblas_sscal(offsets->size, -1, axes[i]->block, 1);
}

static void find_busy_weights(const Offsets *offsets, const Net *net, WeightIndex busiest[2])
{
    g_autofree double *movement = g_new0(double, offsets->size);
    for (size_t i = 0; i < (size_t)offsets->count; i++)
        for (int k = 0; k < offsets->size; k++)
            movement[k] += pow(offsets->values[i * offsets->size + k], 2);

    double most[2] = {-1, -1};
    for (int l = 0; l < net->depth; l++) {
        for (WeightIndex at = {l, 0, 0}; at.unit < net->layers[l].units; at.unit++) {
            for (at.source = 0; at.source <= net->layers[l].inputs; at.source++) {
                const double moved =
                    movement[layer_weight(&net->layers[l], at.unit, at.source) - net->block];
                if (moved <= most[1])
                    continue;
                const int rank = moved <= most[0];
                most[1] = most[0];
                busiest[1] = busiest[0];
                most[rank] = moved;
                busiest[rank] = at;
            }
        }
    }
}

static void choose_axes(Plane *plane, const Offsets *offsets)
{
    PlaneChoice *choice = &plane->choice;
    const Net *origin = plane->origin;
    /* With only two weights, their own axes show the whole space. */
    if (choice->kind == PLANE_PRINCIPAL && net_weight_count(origin) > 2) {
        find_main_plane(offsets, plane->axes);
        return;
    }
    if (choice->kind != PLANE_CHOSEN_WEIGHTS || !net_has_weight(origin, choice->weights[0]) ||
        !net_has_weight(origin, choice->weights[1])) {
        choice->kind = PLANE_BUSY_WEIGHTS;
        find_busy_weights(offsets, origin, choice->weights);
    }
    for (int i = 0; i < 2; i++) {
        const WeightIndex at = choice->weights[i];
        *layer_weight(&plane->axes[i]->layers[at.layer], at.unit, at.source) = 1;
        plane->centre[i] = weight_in(origin, at);
    }
}

static PathPoint project_offset(const Plane *plane, const float *offset, gint64 update)
{
    PathPoint point = {.update = update};
    for (int i = 0; i < 2; i++)
        point.at[i] = plane->centre[i] + cblas_sdot((int)plane->origin->block_size, offset, 1,
                                                    plane->axes[i]->block, 1);
    return point;
}

PathPoint plane_project(const Plane *plane, const float *weights, gint64 update)
{
    const Net *origin = plane->origin;
    g_autofree float *offset = g_memdup2(weights, origin->block_size * sizeof *weights);
    cblas_saxpy((int)origin->block_size, -1, origin->block, 1, offset, 1);
    return project_offset(plane, offset, update);
}

Plane *plane_new(const Trail *trail, const Run *end, PlaneChoice choice)
{
    const Net *net = end->learner->net;
    Plane *plane = g_new(Plane, 1);
    *plane = (Plane){.choice = choice,
                     .origin = net_copy(net),
                     .axes = {net_zeros_like(net), net_zeros_like(net)},
                     .path = g_array_new(FALSE, FALSE, sizeof(PathPoint))};
    const Offsets offsets = offsets_of(trail, end);
    choose_axes(plane, &offsets);

    double inside = 0, whole = 0;
    for (size_t i = 0; i < (size_t)offsets.count; i++) {
        const float *offset = offsets.values + i * offsets.size;
        const PathPoint point = project_offset(plane, offset, offsets.updates[i]);
        g_array_append_val(plane->path, point);
        inside += pow(hypot(point.at[0] - plane->centre[0], point.at[1] - plane->centre[1]), 2);
        whole += pow(cblas_snrm2(offsets.size, offset, 1), 2);
    }
    const PathPoint last = {{plane->centre[0], plane->centre[1]}, end->update};
    g_array_append_val(plane->path, last);
    plane->share = whole > 0 ? fmin(inside / whole, 1) : NAN;
    g_free(offsets.values);
    g_free(offsets.updates);
    return plane;
}

void plane_free(Plane *plane)
{
    if (!plane)
        return;
    net_free(plane->origin);
    net_free(plane->axes[0]);
    net_free(plane->axes[1]);
    g_array_unref(plane->path);
    g_free(plane);
}

void plane_weights_at(const Plane *plane, double x, double y, Net *net)
{
    const int size = (int)net->block_size;
    memcpy(net->block, plane->origin->block, size * sizeof *net->block);
    cblas_saxpy(size, (float)(x - plane->centre[0]), plane->axes[0]->block, 1, net->block, 1);
    cblas_saxpy(size, (float)(y - plane->centre[1]), plane->axes[1]->block, 1, net->block, 1);
}
