/* This program prints the kernel in use, and then the GFLOP/s of one core doing nothing but
 * multiply-adds on vectors of that width. */
#include "net/fast/kernel.h"

#include <stdio.h>

#define CHAINS 12 /* independent sums: enough to hide an instruction's latency */
#define ROUNDS 200000
#define TRIALS 300

/* Defines a function that does the work and returns its count of operations. */
#define SPINNER(name, lanes, attributes)                                        \
    attributes static double name(void)                                         \
    {                                                                           \
        typedef float Vector __attribute__((vector_size(4 * (lanes))));         \
        volatile float seed = 0.5F;                                             \
        const Vector half = (Vector){0} + seed;                                 \
        Vector sums[CHAINS];                                                    \
        for (int i = 0; i < CHAINS; i++)                                        \
            sums[i] = half + seed;                                              \
        for (int round = 0; round < ROUNDS; round++) {                          \
            _Pragma("GCC unroll 12") for (int i = 0; i < CHAINS; i++) sums[i] = \
                sums[i] * half + half;                                          \
        }                                                                       \
        for (int i = 0; i < CHAINS; i++)                                        \
            seed = sums[i][0];                                                  \
        return 2.0 * (lanes)*CHAINS * ROUNDS;                                   \
    }

SPINNER(spin_baseline, 4, )
#ifdef __x86_64__
SPINNER(spin_fma, 4, __attribute__((target("fma"))))
SPINNER(spin_avx2, 8, __attribute__((target("avx2,fma"))))
SPINNER(spin_avx512, 16, __attribute__((target("avx512f"))))
#endif

static double spin(void)
{
#ifdef __x86_64__
    if (kernel_chosen() == &avx512_kernel)
        return spin_avx512();
    if (kernel_chosen() == &avx2_kernel)
        return spin_avx2();
    if (kernel_chosen() == &fma_kernel)
        return spin_fma();
#endif
    return spin_baseline();
}

int main(void)
{
    double peak = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const gint64 start = g_get_monotonic_time();
        const double operations = spin();
        peak = fmax(peak, operations / (double)(g_get_monotonic_time() - start) / 1000);
    }
    printf("%s %.1f\n", kernel_chosen()->name, peak);
    return 0;
}
