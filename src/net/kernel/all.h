/* This file gathers the whole kernel for one instruction set. The file that includes it defines:
 *
 *   KERNEL, KERNEL_NAME  the Kernel to define, and its name
 *   KERNEL_SUPPORTED     whether this processor can run it
 *   KERNEL_TARGET        the attribute that lets a function use those instructions
 *   LANES                floats in a vector: 4, 8 or 16
 *   TILE_VECTORS         2 where there are 16 vector registers, 4 where there are 32
 *   MULTIPLY_ADD, SQUARE_ROOT, LOAD_FIRST, ANY_LARGER, LARGER and SMALLER, where it has
 *                        instructions for them; vector.h has plain code for the rest
 *
 * The loops in online/ put one unit in each lane, and those in batch/ put one example in each lane.
 * The headers beside this one serve both. */
#pragma once

#include "net/kernel/batch/layer_values.h"
#include "net/kernel/batch/product.h"
#include "net/kernel/online/online.h"
#include "net/kernel/online/small_batch.h"

static gboolean is_supported(void)
{
    return KERNEL_SUPPORTED;
}

const Kernel KERNEL = {
    .name = KERNEL_NAME,
    .is_supported = is_supported,
#if defined(MULTIPLY_ADD) || defined(__FP_FAST_FMAF)
    .fused = TRUE,
#endif
    .train_online = train_online,
    .train_small_batches = train_small_batches,
    .multiply = multiply,
    .copy = copy_matrix,
    .activate = activate_matrix,
    .output_deltas = output_deltas,
    .hidden_deltas = hidden_deltas,
    .score = score,
    .sum_rows = sum_rows,
    .plan_update = plan_update,
    .descend = descend_matrix,
};
