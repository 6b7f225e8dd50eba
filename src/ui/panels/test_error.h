/* The kept weights' error on the test rows, which is not even computed until it is revealed. */
#pragma once

#include "ui/view.h"

typedef struct TestError TestError;

TestError *test_error_new(App *app);
void test_error_free(TestError *test);
void test_error_clear(TestError *test); /* stops any scoring, until the next test_error_mark */

/* Follows the run, and marks the test error on its curves if it is revealed and known. Returns a
 * few words on it, such as "test sealed (t)", or NULL if there is nothing to say. */
char *test_error_mark(TestError *test, const Scene *scene, Chart *curves);
