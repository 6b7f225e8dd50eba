/* A response is a small chart of what one unit responds to, for its node in the Network view. */
#pragma once

#include "data/problem.h"
#include "net/net.h"
#include "plot/chart/chart.h"

#define MOST_UNITS_SHOWN 24 /* of one column */

typedef enum {
    RESPONSE_MAP,   /* its output over the plane of the two inputs */
    RESPONSE_CURVE, /* its output along the one input, or from the lowest target to the highest */
    RESPONSE_IMAGE, /* its weights, laid out as the image that they come from */
    RESPONSE_BARS,  /* its mean output for each class */
} ResponseKind;

typedef struct Responses Responses;

/* Makes pictures of the strongest units in each column, and of `chosen[column]`. The budget is that
 * of plot/figures/subset.h. The result is a counted reference, and holds no part of the network. */
Responses *responses_new(const Problem *problem, const Net *net, const int *chosen, double budget);
Responses *responses_ref(const Responses *responses);
void responses_unref(Responses *responses);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Responses, responses_unref)

/* A unit's picture or NULL, and the size of its outgoing weights. These accept any unit, and NULL
 * for the responses, since the network may have grown since they were made. */
const Chart *responses_picture(const Responses *responses, int column, int unit);
double responses_strength(const Responses *responses, int column, int unit);

ResponseKind responses_kind(const Problem *problem, int column);

/* What the pictures of the first hidden layer show, in a few words. */
const char *responses_meaning(const Problem *problem);
