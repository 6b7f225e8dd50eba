/* An encoder turns the rows of a table into the numbers that a network sees. It is fitted on the
 * training rows, and then applied to any rows. */
#pragma once

#include "data/dataset.h"
#include "data/prepare/derived.h"

struct Encoder {
    int feature_count, target_count;
    Feature *features, *targets; /* targets only for regression */
    Derived derived;
    int image_width, image_height, downsample;
};

/* It fails only if --derive is faulty. */
Encoder *encoder_fit(const Dataset *dataset, RowSet training, const DataOptions *options,
                     GError **error);
void encoder_free(Encoder *encoder);

/* How many inputs the network gets, after downsampling and with the derived ones. */
gint64 encoder_input_count(const Encoder *encoder);

/* A side of the image after downsampling; a last, short block counts. */
int encoder_downsampled_side(const Encoder *encoder, int side);

/* Writes a row of inputs for each row. A category that training never saw has none of its 1s. */
void encoder_encode(const Encoder *encoder, const Table *table, RowSet rows, float *inputs);
