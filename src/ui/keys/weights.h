/* These are the keys of the Weights view, as rows of the table in ui/keys/tables.h. */
#pragma once

/* clang-format off */
#define WEIGHTS_KEYS(ROW) \
    ROW(ACTION_SET_WEIGHT, "Enter", IN(VIEW_WEIGHTS), "type a new value for it", "enter", "set") \
    ROW(ACTION_ZOOM, "z", IN(VIEW_WEIGHTS), "all layers, numbers, colours", "z", "zoom") \
    ROW(ACTION_PREVIOUS_LAYER, ",", IN(VIEW_WEIGHTS), "the previous, next layer", ", .", "layer") \
    ROW(ACTION_NEXT_LAYER, ".", IN(VIEW_WEIGHTS)) \
    ROW(ACTION_GRADIENT_SIZES, "g", IN(VIEW_WEIGHTS), "gradient size by layer")
/* clang-format on */
