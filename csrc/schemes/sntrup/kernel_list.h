// The kernels that probe.h offers, each with the sizes of its buffers.
#ifndef NCCSIGN_SNTRUP_KERNEL_LIST_H
#define NCCSIGN_SNTRUP_KERNEL_LIST_H

#include "common/kernel_table.h"
#include "schemes/sntrup/exchange.h"

#define POLY sizeof(poly)
#define KERNELS(KERNEL)                                                                            \
    KERNEL(prepare, prepare(a, b), sizeof(struct multiplier), POLY)                                \
    KERNEL(multiply, multiply(a, b, c), POLY, sizeof(struct multiplier), POLY)                     \
    KERNEL(invert_mod_q, invert_mod_q(a, b, c), POLY, POLY, sizeof(struct inversion_memory))       \
    KERNEL(invert_mod_3, result = invert_mod3(a, b, P, TRINOMIAL), P, P)                           \
    KERNEL(reduce_mod3, reduce_mod3(a, b), POLY, POLY)                                             \
    KERNEL(sample_small, sample_small(a, b), P, SAMPLE_BYTES)                                      \
    KERNEL(sample_short, sample_short(a, b), POLY, SAMPLE_BYTES)                                   \
    KERNEL(force_short, force_short(a), POLY)                                                      \
    KERNEL(pack_small, pack_small(a, b), SMALL_BYTES, POLY)                                        \
    KERNEL(unpack_small, unpack_small(a, b), POLY, SMALL_BYTES)                                    \
    KERNEL(pack_public, pack_public(a, b), PUBLIC_BYTES, POLY)                                     \
    KERNEL(unpack_public, unpack_public(a, b), POLY, PUBLIC_BYTES)                                 \
    KERNEL(pack_rounded, pack_rounded(a, b), ROUNDED_BYTES, POLY)                                  \
    KERNEL(unpack_rounded, unpack_rounded(a, b), POLY, ROUNDED_BYTES)                              \
    KERNEL(conclude, conclude(a, b, c, d), HASH_BYTES, sizeof(struct transcript),                  \
           sizeof(struct ciphertext), HASH_BYTES)

DEFINE_KERNEL_TABLE(kernels, KERNELS);

#endif
