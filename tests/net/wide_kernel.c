/* The AVX-512 kernel's lanes and tiles in generic instructions, so that any machine tests them. */
#define KERNEL wide_kernel
#define KERNEL_NAME "16 generic lanes"
#define LANES 16
#define GENERIC_LANES
#define TILE_VECTORS 4

#ifdef __x86_64__
#define KERNEL_SUPPORTED __builtin_cpu_supports("fma")
#define KERNEL_TARGET __attribute__((target("fma")))
#else
#define KERNEL_SUPPORTED TRUE
#define KERNEL_TARGET
#endif

typedef float Wide __attribute__((vector_size(64), aligned(4)));

KERNEL_TARGET static Wide fuse(Wide a, Wide b, Wide c)
{
    for (int lane = 0; lane < LANES; lane++)
        c[lane] = __builtin_fmaf(a[lane], b[lane], c[lane]);
    return c;
}

#define MULTIPLY_ADD fuse

#include "net/kernel/all.h"
