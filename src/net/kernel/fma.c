/* This is the kernel for x86 processors that have fused multiply-add but not AVX2. Its four lanes
 * take the same paths through the code as NEON's do. */
#include "net/fast/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL fma_kernel
#define KERNEL_NAME "fma"
#define KERNEL_SUPPORTED __builtin_cpu_supports("fma")
#define KERNEL_TARGET __attribute__((target("fma")))
#define LANES 4
#define TILE_VECTORS 2
#define MULTIPLY_ADD _mm_fmadd_ps
#define SQUARE_ROOT _mm_sqrt_ps
#define ANY_LARGER(a, b) _mm_movemask_ps(_mm_cmpgt_ps(a, b))
#define LARGER _mm_max_ps
#define SMALLER _mm_min_ps

#include "net/kernel/all.h"
#endif
