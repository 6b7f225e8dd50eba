/* This fuzzes the reader of ARFF. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return fuzz_reader(&arff_format, bytes, size);
}
