/* This file makes the array of views from their list in tables.h. */
#include "ui/view.h"

#define VIEW_ADDRESS(name, view, key) &(view),
const View *const views[VIEW_COUNT] = {VIEWS(VIEW_ADDRESS)};
