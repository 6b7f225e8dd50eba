/* The panel shows a lesson's page below or beside the view, and takes the lesson's keys. */
#pragma once

#include "ui/lesson/guide.h"

/* Takes the lesson. The guide is the app's, until the panel closes. */
Guide *lesson_panel_open(App *app, Lesson *lesson);

/* Offers the built-in lessons, for the L key. */
void lesson_menu_open(App *app, gboolean in_lesson);

/* "Press H H, then Space to train", as prose, for the keys that are still to come. */
char *card_request(const Card *card);
