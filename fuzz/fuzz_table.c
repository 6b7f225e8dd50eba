/* This fuzzes the reader of delimited text. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return fuzz_reader(&delimited_format, bytes, size);
}
