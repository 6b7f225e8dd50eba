/* cmocka, with the headers that it needs first and a few assertions of our own. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>
#include <string.h>

/* Defines a test that needs no state. */
#define TEST(name) static void name(void **state G_GNUC_UNUSED)

/* Unlike cmocka's own, these compare doubles and fail on NaN. */
#define assert_between(found, low, high) check_between(found, low, high, __FILE__, __LINE__)
#define assert_near(found, right, tolerance) check_near(found, right, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

static inline void check_near(double found, double right, double tolerance, const char *file,
                              int line)
{
    if (fabs(found - right) <= tolerance)
        return;
    print_error("%.10g is not within %g of %.10g\n", found, tolerance, right);
    _fail(file, line);
}

static inline void check_between(double found, double low, double high, const char *file, int line)
{
    if (found >= low && found <= high)
        return;
    print_error("%.10g is not between %.10g and %.10g\n", found, low, high);
    _fail(file, line);
}

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(nothing)");
    _fail(file, line);
}
