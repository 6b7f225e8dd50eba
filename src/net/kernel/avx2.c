/* This is the kernel for x86 processors with AVX2 and fused multiply-add. */
#include "net/fast/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL avx2_kernel
#define KERNEL_NAME "avx2"
#define KERNEL_SUPPORTED (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#define KERNEL_TARGET __attribute__((target("avx2,fma")))
#define LANES 8
#define TILE_VECTORS 2
#define MULTIPLY_ADD _mm256_fmadd_ps
#define SQUARE_ROOT _mm256_sqrt_ps
#define LOAD_FIRST(from, count) _mm256_maskload_ps(from, (__m256i)first_lanes(count))
#define ANY_LARGER(a, b) _mm256_movemask_ps((Vector)((a) > (b)))
#define LARGER _mm256_max_ps
#define SMALLER _mm256_min_ps

#include "net/kernel/all.h"
#endif
