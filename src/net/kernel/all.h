/* This file gathers the whole kernel for one instruction set. The file that includes it defines:
 *
 *   KERNEL, KERNEL_NAME  the Kernel to define, and its name
 *   KERNEL_SUPPORTED     whether this processor can run it
 *   KERNEL_TARGET        the attribute that lets a function use those instructions
 *   LANES                floats in a vector: 4, 8 or 16
 *   TILE_VECTORS         2 where there are 16 vector registers, 4 where there are 32
 *   MULTIPLY_ADD, SQUARE_ROOT, LOAD_FIRST, LARGER and SMALLER, where it has instructions for them
 */
#pragma once

#include "net/kernel/layer_values.h"
#include "net/kernel/online.h"
#include "net/kernel/product.h"
#include "net/kernel/small_batch.h"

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
    .drop_outputs = drop_outputs,
    .dropout_deltas = dropout_deltas,
    .score = score,
    .sum_rows = sum_rows,
    .plan_update = plan_update,
    .descend = descend_matrix,
};
