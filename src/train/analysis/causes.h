/* A cause is one possible reason why a run does badly, with the settings that would remove it. It
 * is only a guess until a trial shows that its remedy works. */
#pragma once

#include "train/run/run.h"

#define MOST_CAUSES 64

typedef enum {
    CAUSE_CHOICE,  /* The user chose something, and the remedy is its default. */
    CAUSE_DETAIL,  /* The remedy is a smaller change than going back to the default. */
    CAUSE_DEFAULT, /* The defaults themselves may not suit the data. */
} CauseType;

typedef struct {
    SettingId id;
    const char *value; /* interned; NULL stands for the default */
} SettingEdit;

typedef struct {
    CauseType type;
    const char *kind; /* as the findings of --json name it */
    char text[160];   /* whole sentences */
    SettingEdit edits[4];
    int edit_count;
    gboolean blames_size; /* It says that a layer is too narrow, which luck could explain too. */
} Cause;

/* The likeliest come first. */
typedef struct {
    Cause items[MOST_CAUSES];
    int count;
} Causes;

/* `most_epochs` is the longest training that a remedy may ask for. */
Causes *causes_new(const Run *run, gint64 most_epochs);
