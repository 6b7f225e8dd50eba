/* This is the kernel for x86 processors with AVX-512. */
#include "net/fast/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL avx512_kernel
#define KERNEL_NAME "avx512"
#define KERNEL_SUPPORTED __builtin_cpu_supports("avx512f")
#define KERNEL_TARGET __attribute__((target("avx512f")))
#define LANES 16
#define TILE_VECTORS 4
#define MULTIPLY_ADD _mm512_fmadd_ps
#define SQUARE_ROOT _mm512_sqrt_ps
#define LOAD_FIRST(from, count) _mm512_maskz_loadu_ps((1U << MIN(count, 16)) - 1, from)
#define ANY_LARGER(a, b) _mm512_cmp_ps_mask(a, b, _CMP_GT_OQ)
#define LARGER _mm512_max_ps
#define SMALLER _mm512_min_ps

#include "net/kernel/all.h"
#endif
