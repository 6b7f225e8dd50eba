/* The AVX-512 kernel's lanes and tiles in generic instructions, so that any machine tests them. */
#define KERNEL wide_kernel
#define KERNEL_NAME "16 generic lanes"
#define KERNEL_SUPPORTED TRUE
#define KERNEL_TARGET
#define LANES 16
#define TILE_VECTORS 4

#include "net/kernel/all.h"
