#include "train/analysis/plane.h"

#include "train/analysis/principal.h"

#include <math.h>

#define BLOW_UP_FACTOR 30 /* times the largest weight */

/* Infinity if any of them is not a number. */
static float largest_size(const float *weights, size_t count)
{
    float largest = 0;
    for (size_t k = 0; k < count; k++)
        if (!(fabsf(weights[k]) <= largest))
            largest = isnan(weights[k]) ? INFINITY : fabsf(weights[k]);
    return largest;
}

static double blow_up_size(const Net *net)
{
    return BLOW_UP_FACTOR * (1.0 + largest_size(net->block, net->block_size));
}

gboolean weights_have_blown_up(const Net *net, const Net *from)
{
    return largest_size(net->block, net->block_size) >= blow_up_size(from);
}

/* The points of all the paths, one path after another, each measured from the origin. */
typedef struct {
    Difference *points;
    gint64 *updates;
    int *racers;
    size_t count, size;
} Offsets;

static Offsets offsets_of(const Racer *racers, int count, const Net *origin)
{
    const Shape shape = net_shape(origin);
    const double limit = blow_up_size(origin);
    size_t most = 0;
    for (int r = 0; r < count; r++)
        most += racers[r].trail->count + 1;
    Offsets offsets = {g_new(Difference, most), g_new(gint64, most), g_new(int, most), 0,
                       origin->block_size};
    for (int r = 0; r < count; r++) {
        const Trail *trail = racers[r].trail;
        const Run *end = racers[r].end;
        size_t before = 0;
        while (same_sizes(&shape, &trail->shape) && before < trail->count &&
               trail->updates[before] < end->update)
            before++;
        for (size_t i = 0; i <= before; i++) {
            const float *point = i < before ? trail_point(trail, i) : end->learner->net->block;
            if (point != origin->block && largest_size(point, offsets.size) >= limit)
                continue;
            offsets.points[offsets.count] = (Difference){point, origin->block};
            offsets.updates[offsets.count] = i < before ? trail->updates[i] : end->update;
            offsets.racers[offsets.count++] = r;
        }
    }
    return offsets;
}

/* The first axis is the main direction of the whole path. The second is the main direction of its
 * single steps. The path's own second direction would show its slow bend and hide any zigzag. */
static void find_principal_axes(const Offsets *offsets, Net *axes[2], GiveUp give_up)
{
    g_autofree Difference *steps = g_memdup2(offsets->points, offsets->count * sizeof *steps);
    for (size_t i = 0; i < offsets->count; i++) {
        const gboolean last =
            i + 1 == offsets->count || offsets->racers[i + 1] != offsets->racers[i];
        steps[i].from = steps[last ? i : i + 1].to;
    }
    for (int i = 0; i < 2; i++) {
        float *axis = axes[i]->block;
        Random random = random_stream(0, RANDOM_WEIGHTS, i);
        net_randomize(axes[i], 1, &random);
        principal_direction(i == 0 ? offsets->points : steps, offsets->count, offsets->size,
                            i == 0 ? NULL : axes[0]->block, axis, give_up);
        /* The path always starts on the negative side, so that the picture never flips over. */
        if (difference_along(offsets->points[0], axis, offsets->size) > 0)
            for (size_t k = 0; k < offsets->size; k++)
                axis[k] = -axis[k];
    }
}

static double movement_of(const Offsets *offsets, ptrdiff_t weight)
{
    double sum = 0;
    for (const Difference *point = offsets->points; point < offsets->points + offsets->count;
         point++) {
        const double distance = point->to[weight] - point->from[weight];
        sum += distance * distance;
    }
    return sum;
}

static void find_busy_weights(const Offsets *offsets, const Net *net, WeightIndex busiest[2])
{
    double most[2] = {-1, -1};
    for (int l = 0; l < net->depth; l++) {
        for (WeightIndex at = {l, 0, 0}; at.unit < net->layers[l].units; at.unit++) {
            for (at.source = 0; at.source <= net->layers[l].inputs; at.source++) {
                const double moved = movement_of(
                    offsets, layer_weight(&net->layers[l], at.unit, at.source) - net->block);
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

static void choose_axes(Plane *plane, const Offsets *offsets, GiveUp give_up)
{
    PlaneChoice *choice = &plane->choice;
    const Net *origin = plane->origin;
    /* With only two weights, their own axes show the whole space. */
    if (choice->kind == PLANE_PRINCIPAL && net_weight_count(origin) > 2) {
        find_principal_axes(offsets, plane->axes, give_up);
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

PathPoint plane_project(const Plane *plane, const float *weights, gint64 update)
{
    const Difference offset = {weights, plane->origin->block};
    PathPoint point = {.update = update};
    for (int i = 0; i < 2; i++)
        point.at[i] = plane->centre[i] +
                      difference_along(offset, plane->axes[i]->block, plane->origin->block_size);
    return point;
}

Plane *plane_new(const Racer *racers, int count, PlaneChoice choice, GiveUp give_up)
{
    const Net *net = racers[0].end->learner->net;
    Plane *plane = g_new(Plane, 1);
    *plane = (Plane){
        .choice = choice, .origin = net, .axes = {net_zeros_like(net), net_zeros_like(net)}};
    const Offsets offsets = offsets_of(racers, count, net);
    choose_axes(plane, &offsets, give_up);

    for (int r = 0; r < count; r++)
        plane->paths[r] = g_array_new(FALSE, FALSE, sizeof(PathPoint));
    double inside = 0, whole = 0;
    for (size_t i = 0; i < offsets.count; i++) {
        const PathPoint point = plane_project(plane, offsets.points[i].to, offsets.updates[i]);
        g_array_append_val(plane->paths[offsets.racers[i]], point);
        inside += pow(hypot(point.at[0] - plane->centre[0], point.at[1] - plane->centre[1]), 2);
        whole += difference_squared(offsets.points[i], offsets.size);
    }
    plane->share = whole > 0 && offsets.count > 2 ? fmin(inside / whole, 1) : NAN;
    g_free(offsets.points);
    g_free(offsets.updates);
    g_free(offsets.racers);
    return plane;
}

void plane_free(Plane *plane)
{
    if (!plane)
        return;
    net_free(plane->axes[0]);
    net_free(plane->axes[1]);
    for (int r = 0; r < MOST_RACERS; r++)
        g_clear_pointer(&plane->paths[r], g_array_unref);
    g_free(plane);
}

void plane_weights_at(const Plane *plane, double x, double y, Net *net)
{
    const float *origin = plane->origin->block;
    const float *first = plane->axes[0]->block, *second = plane->axes[1]->block;
    const float across = (float)(x - plane->centre[0]), up = (float)(y - plane->centre[1]);
    for (size_t k = 0; k < net->block_size; k++)
        net->block[k] = origin[k] + across * first[k] + up * second[k];
}
