// NTRU's kernels for probe.h, with the sort and the inversions that it shares.
#ifndef NCCSIGN_NTRU_KERNEL_LIST_H
#define NCCSIGN_NTRU_KERNEL_LIST_H

#include "common/kernel_table.h"
#include "schemes/ntru/keys.h"

#define WIDE sizeof(poly)
#define NARROW sizeof(ternary)
#define MOST_WORDS 832 // The shared kernels take their size as the number, or else this set's.
#define SIZE (number ? (size_t)number : DEGREE)

#if HRSS
#define OWN_KERNELS(ENTRY)                                                                         \
    ENTRY(correlation, result = correlation(a), NARROW)                                            \
    ENTRY(negate_even_if, negate_even_if(a, (uint32_t)number), NARROW)
#else
#define OWN_KERNELS(ENTRY)                                                                         \
    ENTRY(sample_fixed, sample_fixed(a, b), NARROW, FIXED_BYTES)                                   \
    ENTRY(weight_differs, result = weight_differs(a), NARROW)
#endif

#define KERNELS(ENTRY)                                                                             \
    OWN_KERNELS(ENTRY)                                                                             \
    ENTRY(sample_ternary, sample_ternary(a, b), NARROW, DEGREE)                                    \
    ENTRY(pack_q, pack_q(a, b), PACKED_ROOM, WIDE)                                                 \
    ENTRY(unpack_q, result = unpack_q(a, b), WIDE, PACKED_ROOM)                                    \
    ENTRY(pack_3, pack_3(a, b), TERNARY_BYTES, NARROW)                                             \
    ENTRY(unpack_3, result = unpack_3(a, b), NARROW, TERNARY_BYTES)                                \
    ENTRY(widen, widen(a, b), WIDE, NARROW)                                                        \
    ENTRY(add_multiple, add_multiple(a, b, (int)number, c), WIDE, WIDE, WIDE)                      \
    ENTRY(add_lift, add_lift(a, b, number < 0 ? -1 : 1), WIDE, NARROW)                             \
    ENTRY(reduce_mod3, reduce_mod3(a, b, number ? (unsigned)number : LOG_Q), NARROW, WIDE)         \
    ENTRY(reduce_to_ternary, result = reduce_to_ternary(a, b), NARROW, WIDE)                       \
    ENTRY(differs_from_one, result = differs_from_one(a), WIDE)                                    \
    ENTRY(is_misshapen, result = is_misshapen(a, b), WIDE, NARROW)                                 \
    ENTRY(prepare, prepare(a, b), sizeof(struct multiplier), WIDE)                                 \
    ENTRY(multiply, multiply(a, b, c), WIDE, sizeof(struct multiplier), WIDE)                      \
    ENTRY(prepare_ternary, prepare_ternary(a, b), sizeof(struct multiplier), WIDE)                 \
    ENTRY(multiply_ternary, multiply_ternary(a, b, c), WIDE, sizeof(struct multiplier), WIDE)      \
    ENTRY(sort, sort_low_bytes(a, b, SIZE), MOST_WORDS, 4 * MOST_WORDS)                            \
    ENTRY(invert_mod2, result = invert_mod2(a, b, SIZE), MOST_WORDS, MOST_WORDS)                   \
    ENTRY(invert_mod3, result = invert_mod3(a, b, SIZE, ALL_ONES), MOST_WORDS, MOST_WORDS)         \
    ENTRY(invert_trinomial, result = invert_mod3(a, b, SIZE, TRINOMIAL), MOST_WORDS, MOST_WORDS)

DEFINE_KERNEL_TABLE(kernels, KERNELS);

#endif
