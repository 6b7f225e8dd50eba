/* This declares the function that libFuzzer calls, and the one that the data targets share. */
#pragma once

#include "data/formats/format.h"

/* Returns 0, or -1 to keep the input out of the corpus. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Takes a file of this format as far as a problem and a saved encoding, and then reads it again as
 * predict would. */
int fuzz_reader(const Format *format, const uint8_t *bytes, size_t size);
