// The kernels that probe.h offers, each with the sizes of its buffers.
#ifndef NCCSIGN_NTRUPLUS_KERNEL_LIST_H
#define NCCSIGN_NTRUPLUS_KERNEL_LIST_H

#include "common/kernel_table.h"
#include "schemes/ntruplus/exchange.h"

#define POLY sizeof(struct poly)
#define TRITS sizeof(struct trits)
#define MULTIPLIER sizeof(struct multiplier)
#define DIVISOR sizeof(struct divisor)
#define PRIVATE_KEY sizeof(struct encoded_private_key)

// clang-format off
#define KERNELS(KERNEL) \
    KERNEL(pack, pack(a, b), PACKED_BYTES, POLY) \
    KERNEL(unpack, result = unpack(a, b), POLY, PACKED_BYTES) \
    KERNEL(ntt, ntt(a, b), POLY, TRITS) \
    KERNEL(ntt_tripled, ntt_tripled(a, b), POLY, TRITS) \
    KERNEL(intt, intt(a), POLY) \
    KERNEL(reduce_mod3, reduce_mod3(a, b), TRITS, POLY) \
    KERNEL(is_not_tripled, result = is_not_tripled(a), POLY) \
    KERNEL(add_constant, add_constant(a, (int16_t)number), POLY) \
    KERNEL(differ_mod_q, result = differ_mod_q(a, b), POLY, POLY) \
    KERNEL(prepare, prepare(a, b), MULTIPLIER, POLY) \
    KERNEL(multiply, multiply(a, b, c), POLY, POLY, MULTIPLIER) \
    KERNEL(multiply_add, multiply_add(a, b, c), POLY, MULTIPLIER, POLY) \
    KERNEL(subtract_multiply, subtract_multiply(a, b, c), POLY, POLY, MULTIPLIER) \
    KERNEL(find_norms, result = find_norms(a), DIVISOR) \
    KERNEL(invert, invert(a), DIVISOR) \
    KERNEL(divide_both_ways, divide_both_ways(a, b), DIVISOR, DIVISOR) \
    KERNEL(decapsulate_unchecked, result = decapsulate_once(a, c, b), NCCSIGN_KEM_SECRET_SIZE, PRIVATE_KEY, PACKED_BYTES)
// clang-format on

DEFINE_KERNEL_TABLE(kernels, KERNELS);

#endif
