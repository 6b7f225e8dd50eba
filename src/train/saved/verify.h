/* A saved run is verified by training it again from its seed, with its changes. */
#pragma once

#include "train/run/run.h"

typedef enum {
    REPLAY_AGREES,
    REPLAY_DISAGREES,
    REPLAY_IMPOSSIBLE, /* This machine cannot repeat the run exactly, or the user interrupted. */
} ReplayVerdict;

/* Sets *explanation to whole sentences. `progress` is called after each piece of the replay. */
ReplayVerdict replay_verify(const Run *saved, GiveUp give_up,
                            void (*progress)(const Run *replay, const Run *saved),
                            char **explanation);
