/* The advisor watches the live run. When it does badly, the advisor tries remedies on copies in the
 * background, and offers the one that worked. It also passes on any warning about the data. */
#pragma once

#include "train/analysis/diagnosis.h"
#include "ui/app.h"

typedef struct Advisor Advisor;

Advisor *advisor_new(App *app);
void advisor_free(Advisor *advisor);

/* Takes in the results of trials, and starts new ones when they are due. */
void advisor_follow(Advisor *advisor);

const Diagnosis *advisor_diagnosis(Advisor *advisor); /* of the scene's run */

/* The advice to show now, or NULL. Advice about the run starts with `title`. */
char *advisor_text(const Advisor *advisor, const char *title);

void advisor_apply(Advisor *advisor);
void advisor_hide(Advisor *advisor); /* it can still be applied */
