/* The examples as the last hidden layer sees them. The output layer can only draw straight lines in
 * this space, so the hidden layers must bend the inputs until straight lines are enough. */
#pragma once

#include "plot/figures/response_plane.h"

/* Each example stands at its hidden units' outputs, on top of the output layer's answer and a grid
 * of the plane's two inputs, bent as the examples are. NULL if there is no hidden layer. */
Chart *hidden_space_chart(const Run *run, const Net *net, const ResponsePlane *choice,
                          double budget);
