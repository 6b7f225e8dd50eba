/* A diagnosis says in plain words what is happening to a run. */
#pragma once

#include "train/run/run.h"

typedef enum {
    STATE_STARTING,
    STATE_LEARNING,
    STATE_CONVERGED,
    STATE_PLATEAU,
    STATE_OVERFITTING,
    STATE_OSCILLATING,
    STATE_DIVERGED,
    STATE_SATURATED,
    STATE_DEAD,
    STATE_NO_GRADIENT,
} RunState;

typedef struct {
    RunState state;
    const char *title; /* "Overfitting" */
    char cause[120];   /* "validation error has risen since epoch 292" */
    const char *keys;  /* "Press b for the best."; empty where only trials can tell (advice.h) */
} Diagnosis;

/* Title, cause and keys fit 80 columns together. Looks at a small sample of rows: quick enough for
 * every frame. */
Diagnosis diagnose(const Run *run);

/* Whether validation error has clearly risen since the best epoch while training error fell. */
gboolean diagnosis_overfits(const Run *run);

/* The lowest of the last few losses on the training or validation rows, since the last change. */
double lowest_recent_loss(const Run *run, SetKind set);

/* Whether any hidden layer has this activation. */
gboolean has_hidden_units(const Net *net, Activation activation);
