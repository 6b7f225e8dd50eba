/* This fuzzes the reader of IDX. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return fuzz_reader(&idx_format, bytes, size);
}
