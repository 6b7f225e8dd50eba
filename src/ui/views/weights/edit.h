/* The user can type a new value for a weight, and is then told what that did to the loss. */
#pragma once

#include "train/worked/symbols.h"
#include "ui/app.h"

/* Pauses the run and opens the prompt. *weight must last until that is answered. */
void edit_weight(App *app, WeightIndex *weight);
