/* A finding is something that the user should know about their data or their run, with the options
 * that would mend it. */
#pragma once

#include "data/problem.h"

typedef struct {
    const char *kind; /* a fixed word for programs to test, such as "sentinel" */
    char *message;
    GStrv remedy; /* arguments to append to the command, or NULL */
} Finding;

/* An empty list of Finding, which frees those that it holds. */
GPtrArray *findings_new(void);

/* `remedy` ends in NULL, and is copied. */
void findings_add(GPtrArray *findings, const char *kind, const char *const *remedy,
                  const char *format, ...) G_GNUC_PRINTF(4, 5);

/* What would make scores on this data mislead, most important first. The kinds are "target-sum",
 * "sentinel", "skewed-target" and "rare-class". It also works on the result of problem_plan. */
GPtrArray *problem_findings(const Problem *problem);
