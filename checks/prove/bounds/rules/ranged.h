// A vector whose lanes have ranges, and the forms that an operation's rule takes.
//
// The rule for vec_add is ranged_vec_add. It does the real operation, and gives each lane of the
// result a range. An operation that has no rule does not compile.
#ifndef PROVE_RULES_RANGED_H
#define PROVE_RULES_RANGED_H

#include "checks/prove/bounds/clauses.h"
#include "vector/ops.h"

typedef struct {
    union {
        vec as8, as32;
        vec16 as16;
    };
    tag tags[VECTOR_BYTES];
} ranged;

#define RULE static __attribute__((noinline, unused, no_sanitize_thread))

// `real` is the result, and `rule` the range of its lane i.
#define LANEWISE(width, real, rule)                                                                \
    ({                                                                                             \
        ranged out = {.as##width = real};                                                          \
        const int bits = width;                                                                    \
        for (size_t i = 0; i < 8 * VECTOR_BYTES / width; i++)                                      \
            write_lane(&out, out.tags, i, bits, rule);                                             \
        out;                                                                                       \
    })

// Ways to read lane i. It must fit as a signed number, or as either kind; or need not fit at all.
#define LANE(a, index, bits) read_lane(&(a), (a).tags, index, bits, ANY_SIGNED(bits))
#define SIGNED(a) LANE(a, i, bits)
#define EITHER(a) read_lane(&(a), (a).tags, i, bits, LANE_BITS(bits))
#define UNFINISHED(a) read_lane(&(a), (a).tags, i, bits, ANY)
#define BITS(a) range_as_signed(EITHER(a), bits)
#define UNSIGNED(a) range_as_unsigned(EITHER(a), bits)
#define WRAPPED(a) range_as_signed(a, bits)

#define UNARY(name, width, rule)                                                                   \
    RULE ranged ranged_##name(ranged a) {                                                          \
        return LANEWISE(width, name(a.as##width), rule);                                           \
    }

#define BINARY(name, width, rule)                                                                  \
    RULE ranged ranged_##name(ranged a, ranged b) {                                                \
        return LANEWISE(width, name(a.as##width, b.as##width), rule);                              \
    }

#define SHIFT(name, width, rule)                                                                   \
    RULE ranged ranged_##name(ranged a, int count) {                                               \
        return LANEWISE(width, name(a.as##width, count), rule);                                    \
    }

RULE ranged any_bits(vec real) {
    ranged out = {.as32 = real};
    for (size_t i = 0; i < VECTOR_BYTES; i++)
        out.tags[i] = ANY_BYTE;
    return out;
}

// For an operand that is only a string of bits. It must not have overflowed.
RULE vec bits_of(ranged a) {
    for (size_t i = 0, bits = 8; i < VECTOR_BYTES; i++)
        EITHER(a);
    return a.as32;
}

// `call` moves lanes among the vectors y. A second run on the bytes' numbers tells where each went.
#define MOVE_LANES(x, count, type, call)                                                           \
    do {                                                                                           \
        ranged before[count];                                                                      \
        type y[count];                                                                             \
        uint8_t *const numbers = (uint8_t *)y;                                                     \
        for (size_t k = 0; k < count; k++)                                                         \
            before[k] = x[k], memcpy(&y[k], &x[k], VECTOR_BYTES);                                  \
        call;                                                                                      \
        for (size_t k = 0; k < count; k++)                                                         \
            memcpy(&x[k], &y[k], VECTOR_BYTES);                                                    \
        for (size_t k = 0; k < sizeof y; k++)                                                      \
            numbers[k] = (uint8_t)k;                                                               \
        call;                                                                                      \
        for (size_t k = 0; k < sizeof y; k++)                                                      \
            x[k / VECTOR_BYTES].tags[k % VECTOR_BYTES] =                                           \
                before[numbers[k] / VECTOR_BYTES].tags[numbers[k] % VECTOR_BYTES];                 \
    } while (0)

#endif
