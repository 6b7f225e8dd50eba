/* This fuzzes the reader of LIBSVM. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return fuzz_reader(&libsvm_format, bytes, size);
}
