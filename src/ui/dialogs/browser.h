/* The file browser shows one folder after another as a menu, until a file is chosen. */
#pragma once

#include "ui/app.h"

typedef struct FileBrowser FileBrowser;
typedef void (*BrowserDone)(App *app, const char *path, void *context);

FileBrowser *file_browser_new(App *app, BrowserDone done, void *context);
void file_browser_free(FileBrowser *browser);

/* NULL is the folder that was shown last, or else the current one. */
void file_browser_show(FileBrowser *browser, const char *folder);
