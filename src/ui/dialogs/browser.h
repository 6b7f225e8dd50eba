/* Finding a file, one folder's menu after another. */
#pragma once

#include "ui/app.h"

typedef struct Browser Browser;
typedef void (*BrowserDone)(App *app, const char *path, void *context);

Browser *browser_new(App *app, BrowserDone done, void *context);
void browser_free(Browser *browser);

/* NULL is the folder that was shown last, or else the current one. */
void browser_show(Browser *browser, const char *folder);
