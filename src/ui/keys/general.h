/* This says what the actions do that work in every view. */
#pragma once

#include "ui/view.h"

/* It has only `act`, and is offered each action after the lesson and the view. */
extern const View general_actions;
