/* A Vector holds LANES floats, and one instruction works on all its lanes at once. A product is
 * fused with a sum only where multiply_add says so, so that every inlined copy of an expression
 * rounds in the same way. */
#pragma once

#include "net/fast/kernel.h"

#include <string.h>

#ifndef __has_feature /* clang's way to tell of a sanitizer */
#define __has_feature(name) 0
#endif

/* Each call of an INLINE function gets a copy that is specialised for its constant arguments. That
 * changes no bit, but with a sanitizer's checks or generic lanes it takes minutes to compile. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer) || \
    defined(__SANITIZE_THREAD__) || defined(GENERIC_LANES) || !defined(__OPTIMIZE__)
#define INLINE static inline KERNEL_TARGET
#define UNROLLED
#else
#define INLINE static inline __attribute__((always_inline)) KERNEL_TARGET
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" /* Unrolling is only a wish. */
/* A plain "unroll" would act before inlining has made the count known, and leave the sums in
 * memory. */
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif
#endif
#define FUNCTION static __attribute__((noinline)) KERNEL_TARGET

typedef float Vector __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES))); /* a comparison gives −1 or 0 */
typedef uint32_t Bits __attribute__((vector_size(4 * LANES)));

/* f(0, x), f(1, x), … for each lane. */
#define FOUR_LANES(f, x, i) f(i, x), f((i) + 1, x), f((i) + 2, x), f((i) + 3, x)
#define EIGHT_LANES(f, x, i) FOUR_LANES(f, x, i), FOUR_LANES(f, x, (i) + 4)
#if LANES == 4
#define EACH_LANE(f, x) FOUR_LANES(f, x, 0)
#elif LANES == 8
#define EACH_LANE(f, x) EIGHT_LANES(f, x, 0)
#else
#define EACH_LANE(f, x) EIGHT_LANES(f, x, 0), EIGHT_LANES(f, x, 8)
#endif

/* Lane i of the result is lane f(i, x) of a and b, counted as one long vector. */
#ifdef __clang__
#define SHUFFLE(a, b, f, x) __builtin_shufflevector(a, b, EACH_LANE(f, x))
#else
#define SHUFFLE(a, b, f, x) __builtin_shuffle(a, b, (Mask){EACH_LANE(f, x)})
#endif

#define SAME(lane, x) (x)
#define PARTNER(lane, distance) (((lane) ^ (distance)) % LANES)
/* In each group of four lanes: two from the first vector, then two from the second. */
#define ALTERNATE(lane, odd) ((lane) / 4 * 4 + (lane) % 2 * 2 + (odd) + (lane) % 4 / 2 * LANES)

/* The same place in group number `quad` of four lanes, or place k of the lane's own group. */
#define IN_QUAD(lane, quad) (((quad)*4 + (lane) % 4) % LANES)
#define OF_OWN_QUAD(lane, k) ((lane) / 4 * 4 + (k))

#define LANE_NUMBERS ((Mask){EACH_LANE(PARTNER, 0)})
#define SWAPPED(v, distance) SHUFFLE(v, v, PARTNER, distance)

INLINE Vector splat(float value)
{
    return (Vector){EACH_LANE(SAME, value)};
}

INLINE Vector load(const float *from)
{
    return *(const Vector *)from;
}

INLINE void store(float *to, Vector v)
{
    *(Vector *)to = v;
}

/* Asks for floats to be brought into the cache, which holds lines of NET_PADDING floats. */
INLINE void prefetch(const float *from, size_t count)
{
    for (size_t at = 0; at < count; at += NET_PADDING)
        __builtin_prefetch(from + at);
}

INLINE Vector multiply_add(Vector a, Vector b, Vector c)
{
#ifdef MULTIPLY_ADD
    return MULTIPLY_ADD(a, b, c);
#elif defined(__FP_FAST_FMAF)
    for (int lane = 0; lane < LANES; lane++)
        c[lane] = fmaf(a[lane], b[lane], c[lane]);
    return c;
#else
    return a * b + c;
#endif
}

INLINE Vector square_root(Vector v)
{
#ifdef SQUARE_ROOT
    return SQUARE_ROOT(v);
#else
    for (int lane = 0; lane < LANES; lane++)
        v[lane] = sqrtf(v[lane]);
    return v;
#endif
}

/* v where the mask is set, and zero elsewhere. */
INLINE Vector only(Mask mask, Vector v)
{
    return (Vector)(mask & (Mask)v);
}

INLINE Vector choose(Mask mask, Vector yes, Vector no)
{
    return (Vector)((mask & (Mask)yes) | (~mask & (Mask)no));
}

INLINE Vector sign_of(Vector v)
{
    return only(v > 0, splat(1)) - only(v < 0, splat(1));
}

#ifndef LARGER
#define LARGER(a, b) choose((a) > (b), a, b)
#define SMALLER(a, b) choose((a) < (b), a, b)
#endif

/* A NaN in v comes through both of these. */
INLINE Vector at_least(Vector v, Vector low)
{
    return LARGER(low, v);
}

INLINE Vector at_most(Vector v, Vector high)
{
    return SMALLER(high, v);
}

/* FALSE only if no lane lies beyond ±limit. */
INLINE gboolean may_exceed(Vector v G_GNUC_UNUSED, float limit G_GNUC_UNUSED)
{
#ifdef ANY_LARGER
    return G_UNLIKELY(ANY_LARGER((Vector)((Bits)v & INT32_MAX), splat(limit)));
#else
    return TRUE;
#endif
}

INLINE Mask first_lanes(size_t count)
{
    return LANE_NUMBERS < (int32_t)count;
}

/* Reads no more than `count` floats, and gives zero in the other lanes. */
INLINE Vector load_first(const float *from, size_t count)
{
    if (__builtin_constant_p(count) && count >= LANES)
        return load(from);
#ifdef LOAD_FIRST
    return LOAD_FIRST(from, count);
#else
    if (count >= LANES)
        return load(from);
    Vector v = {0};
    for (size_t lane = 0; lane < count; lane++)
        v = choose(LANE_NUMBERS == (int32_t)lane, splat(from[lane]), v);
    return v;
#endif
}

INLINE Vector lane_max(Vector v)
{
    v = at_least(v, SWAPPED(v, 1));
    v = at_least(v, SWAPPED(v, 2));
    if (LANES > 4)
        v = at_least(v, SWAPPED(v, 4));
    return LANES > 8 ? at_least(v, SWAPPED(v, 8)) : v;
}
