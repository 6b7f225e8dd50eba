/* These random numbers can be repeated exactly. A stream follows from the seed, its purpose and an
 * index such as the epoch. So a checkpoint need not store a generator, and drawing numbers for one
 * purpose never changes those of another. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    RANDOM_DATA,
    RANDOM_SPLIT,
    RANDOM_FOLDS,
    RANDOM_WEIGHTS,
    RANDOM_SHUFFLE,
    RANDOM_NEW_UNITS,
    RANDOM_DROPOUT,
} RandomPurpose;

typedef struct {
    uint64_t state;
} Random;

Random random_stream(uint64_t seed, RandomPurpose purpose, uint64_t index);

uint32_t random_below(Random *random, uint32_t limit);
double random_between(Random *random, double low, double high);
double random_normal(Random *random);
void random_shuffle(Random *random, uint32_t *items, size_t count);
