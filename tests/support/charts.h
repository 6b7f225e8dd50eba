/* Charts of every kind for the renderers' tests, with awkward numbers and names. */
#pragma once

#include "base/random.h"
#include "plot/chart/chart.h"

Chart *random_chart(Random *random);
