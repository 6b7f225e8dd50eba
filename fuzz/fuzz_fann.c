/* This fuzzes the reader of FANN. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return fuzz_reader(&fann_format, bytes, size);
}
