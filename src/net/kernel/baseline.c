/* This is the kernel that every processor of an architecture runs: SSE2 on x86, NEON on Arm. */
#include "net/fast/kernel.h"

#define KERNEL baseline_kernel
#define KERNEL_NAME "baseline"
#define KERNEL_SUPPORTED TRUE
#define KERNEL_TARGET
#define LANES 4

#if defined(__x86_64__)
#include <xmmintrin.h>
#define TILE_VECTORS 2
#define SQUARE_ROOT _mm_sqrt_ps
#define ANY_LARGER(a, b) _mm_movemask_ps(_mm_cmpgt_ps(a, b))
#define LARGER _mm_max_ps
#define SMALLER _mm_min_ps
#elif defined(__aarch64__)
#include <arm_neon.h>
#define TILE_VECTORS 4
#define MULTIPLY_ADD(a, b, c) vfmaq_f32(c, a, b)
#define SQUARE_ROOT vsqrtq_f32
#define ANY_LARGER(a, b) vmaxvq_u32(vcgtq_f32(a, b))
#else
#define TILE_VECTORS 2
#endif

#include "net/kernel/all.h"
