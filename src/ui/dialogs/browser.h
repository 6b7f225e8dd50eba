/* The file browser shows one folder after another as a menu, until a file is chosen. */
#pragma once

#include "ui/app.h"

/* Set `done` and `context`, and leave the rest zero. */
typedef struct {
    void (*done)(App *app, const char *path, void *context);
    void *context;
    const char *folder; /* absolute and interned */
    GPtrArray *items;   /* of its menu */
} FileBrowser;

void file_browser_clear(FileBrowser *browser);

/* NULL is the folder that was shown last, or else the current one. */
void file_browser_show(FileBrowser *browser, App *app, const char *folder);
