/* A model is the part of a saved run that turns rows into inputs and outputs into answers.
 * problem_save_encoding writes it, and mlpscope(5) describes its fields. */
#pragma once

#include "data/prepare/encoder.h"

struct Model {
    Table *table; /* the training file's columns, without rows */
    Variable *columns;
    GArray *targets; /* columns, as ints */
    Levels *classes; /* NULL for regression */
    Encoder *encoder;
};

/* Refuses, naming the field, whatever is absent or inconsistent. */
Model *model_read(json_t *file, GError **error);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* What the saved file and `describe` both say: the task, targets, classes and the file's form. */
json_t *outline_to_json(const Dataset *dataset);

/* NULL makes an empty array. */
json_t *strings_to_json(char *const *strings);
