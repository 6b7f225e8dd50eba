/* This is what the two forms of export share: the model, and the description of its columns. */
#pragma once

#include "data/prepare/model.h"
#include "net/net.h"

#include <stdio.h>

typedef struct {
    const Model *model;
    const Net *net;
    double threshold;
    const char *name; /* a C identifier */
} Exported;

/* How one column of the input is filled in and clipped. For a category, `fill` is the index of the
 * input that stands for a missing cell, or −1 if there is none. */
typedef struct {
    double fill, low, high;
} ColumnRule;

ColumnRule column_rule(const Feature *feature);

/* A probability for each class, or a value for each target. */
int exported_answer_count(const Exported *exported);

/* The input columns with any categories, and the names of the answers, for programs. */
json_t *exported_columns(const Exported *exported);
json_t *exported_answers(const Exported *exported);

/* The same as lines of text for people. Every name is a quoted JSON string. */
char *exported_description(const Exported *exported);

/* A sentence if the export cannot give the answers of predict, and otherwise NULL. */
char *exported_warning(const Model *model);

/* OutputWriters, whose context is an Exported. */
void onnx_write(FILE *stream, void *context);
void c_source_write(FILE *stream, void *context);
