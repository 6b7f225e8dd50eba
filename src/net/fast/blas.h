/* Large matrix products, through OpenBLAS on the calling thread. Any thread may call this. */
#pragma once

#include "net/fast/kernel.h"

/* FALSE when OpenBLAS has no kernel for this processor, or no room for its buffer. */
gboolean blas_is_usable(void);

/* c = a·b, or c += a·b. */
void blas_multiply(const PaddedMatrix *c, const Matrix *a, const Matrix *b, gboolean add);
