/* These functions give the same bits on every machine. The C library's versions differ in the last
 * digit from one release to another, and training magnifies any difference. So whatever a run's
 * numbers depend on uses these. They are accurate to a few units in the last place. */
#pragma once

double portable_exp(double x);
double portable_log(double x);
double portable_sin(double x);
double portable_cos(double x);

/* Its error grows with the size of the exponent and of the result's logarithm. */
double portable_pow(double base, double exponent);
