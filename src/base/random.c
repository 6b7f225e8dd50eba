/* This is the SplitMix64 generator, and the distributions that are drawn from it. */
#include "base/random.h"

#include "base/portable_math.h"

#include <math.h>

#define SHUFFLE_BLOCK 64

static uint64_t next_bits(Random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

Random random_stream(uint64_t seed, RandomPurpose purpose, uint64_t index)
{
    Random random = {seed};
    random.state = next_bits(&random) + purpose;
    random.state = next_bits(&random) + index;
    random.state = next_bits(&random);
    return random;
}

uint32_t random_below(Random *random, uint32_t limit)
{
    return (uint32_t)((next_bits(random) >> 32) * limit >> 32);
}

double random_between(Random *random, double low, double high)
{
    return low + (high - low) * (double)(next_bits(random) >> 11) * 0x1p-53;
}

double random_normal(Random *random)
{
    const double radius = sqrt(-2 * portable_log(1 - random_between(random, 0, 1)));
    return radius * portable_cos(random_between(random, 0, 2 * M_PI));
}

void random_shuffle(Random *random, uint32_t *items, size_t count)
{
    Random local = *random; /* stays in a register */
    /* The places are drawn a block ahead, so that the processor can fetch them meanwhile. */
    for (size_t left = count; left > 1;) {
        uint32_t places[SHUFFLE_BLOCK];
        const size_t block = left - 1 < SHUFFLE_BLOCK ? left - 1 : SHUFFLE_BLOCK;
        for (size_t i = 0; i < block; i++) {
            places[i] = random_below(&local, (uint32_t)(left - i));
            __builtin_prefetch(&items[places[i]], 1);
        }
        for (size_t i = 0; i < block; i++, left--) {
            const uint32_t item = items[places[i]];
            items[places[i]] = items[left - 1];
            items[left - 1] = item;
        }
    }
    *random = local;
}
