#include "net/fast/kernel.h"

const Kernel *const kernels[] = {
#ifdef __x86_64__
    &avx512_kernel, &avx2_kernel, &fma_kernel,
#endif
    &baseline_kernel, NULL};

static const Kernel *_Atomic chosen;

void kernel_choose(const Kernel *kernel)
{
    chosen = kernel;
}

const Kernel *kernel_chosen(void)
{
    if (chosen)
        return chosen;
    const char *wanted = g_getenv("MLPSCOPE_KERNEL");
    const Kernel *best = NULL;
    for (const Kernel *const *kernel = kernels; *kernel; kernel++)
        if ((*kernel)->is_supported() && (!best || g_strcmp0(wanted, (*kernel)->name) == 0))
            best = *kernel;
    chosen = best;
    return best;
}

uint64_t denormals_flush(void)
{
    uint64_t mode = 0;
#if defined(__x86_64__)
    mode = __builtin_ia32_stmxcsr();
    denormals_restore(mode | 0x8040); /* flush to zero, denormals are zero */
#elif defined(__aarch64__)
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    denormals_restore(mode | 1U << 24); /* flush to zero */
#endif
    return mode;
}

void denormals_restore(uint64_t mode G_GNUC_UNUSED)
{
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr((unsigned)mode);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#endif
}
