// "Encapsulation" and "Decapsulation" in docs/ntruplus.md, for a small stack.
#ifndef NCCSIGN_NTRUPLUS_SMALL_EXCHANGE_H
#define NCCSIGN_NTRUPLUS_SMALL_EXCHANGE_H

#include "schemes/ntruplus/masking.h"
#include "common/constant_time.h"
#include "common/secrets.h"
#include "schemes/ntruplus/small/backend.h"
#include "schemes/ntruplus/small/hashes.h"

INLINE uint32_t load32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// Adding 4096 - q to two values carries into bit 12 or bit 24 only if one is q or more. The addend
// has both of those bits set, so each flips unless there is a carry.
NOINLINE bool is_in_range(const uint8_t packed[PACKED_BYTES]) {
    const uint32_t ends = 1 << 12 | 1 << 24, addend = (4096 - Q) * (1 + (1 << 12)) | ends;
    static_assert(Q % 2 && PACKED_BYTES % 24 == 0, "as this needs");
    uint32_t flipped = ends;
    for (const uint8_t *at = packed; at < packed + PACKED_BYTES; at += 24)
        UNROLLED_FOR (size_t i = 0; i < 24; i += 6) {
            const uint32_t first = load32(at + i), second = load32(at + i + 2) >> 8;
            flipped &= ((first + addend) ^ first) & ((second + addend) ^ second);
        }
    return declassified(flipped == ends); // Only public keys and ciphertexts come here.
}

struct encapsulation_workspace {
    union room room;
    struct secret_and_r hashed;
};

// The ciphertext's buffer holds r until the last step.
NOINLINE int make_ciphertext(uint8_t secret[NCCSIGN_KEM_SECRET_SIZE],
                             uint8_t ciphertext[PACKED_BYTES],
                             const uint8_t public_key[PACKED_BYTES],
                             const uint8_t message[MESSAGE_BYTES]) {
    struct encapsulation_workspace work;
    union room *const room = &work.room;
    if (!is_in_range(public_key))
        return NCCSIGN_KEM_KEY_OUT_OF_RANGE;

    // Step 1
    uint8_t *const tag = work.hashed.secret;
    hash_public_key(tag, public_key, &room->shake);
    hash_message(&work.hashed, message, tag, &room->shake);
    memcpy(secret, work.hashed.secret, sizeof work.hashed.secret);
    ntt_of_trits(&room->poly, &work.hashed.r, 1, 0);
    pack_values(ciphertext, &room->poly);

    // Step 2
    struct trits *const m = &work.hashed.r;
    hash_r(m, ciphertext, &room->shake);
    mask_message(m, message);

    // Step 3
    ntt_of_trits(&room->poly, m, 1, 0);
    multiply_add_packed(ciphertext, public_key, &room->poly);
    return NCCSIGN_OK;
}

struct decapsulation_workspace {
    union {
        union room room;
        struct {
            uint8_t packed_and_shake[PACKED_BYTES + sizeof(struct shake)];
            uint8_t message[MESSAGE_BYTES];
            struct trits pad;
        };
    };
    struct secret_and_r hashed;
};

// Returns 1 to reject, else 0. It reads the ciphertext three times, having no room for a copy.
NOINLINE uint32_t open_ciphertext(uint8_t secret[NCCSIGN_KEM_SECRET_SIZE],
                                  const uint8_t ciphertext[PACKED_BYTES],
                                  const struct encoded_private_key *key) {
    struct decapsulation_workspace work;
    union room *const room = &work.room;
    if (!is_in_range(ciphertext)) { // Step 1
        memset(secret, 0, NCCSIGN_KEM_SECRET_SIZE);
        return 1;
    }

    // Steps 2 and 3
    struct trits *const m = &work.hashed.r;
    multiply_packed(&room->poly, ciphertext, key->f);
    intt_lifted(&room->poly);
    lifted_mod3(m, &room->poly);
    ntt_of_trits(&room->poly, m, 1, 0);
    subtract_multiply_packed(&room->poly, ciphertext, key->h_inverse);

    // Steps 4 to 6, all of which run whatever fails. The last compares coefficients, not slots.
    hash_r(&work.pad, room->packed, &room->shake);
    const uint32_t misfit = unmask_message(work.message, m, &work.pad);
    hash_message(&work.hashed, work.message, key->tag, &room->shake);
    unpack_in_place(&room->poly);
    intt_lifted(&room->poly);
    const uint32_t rejected = is_nonzero(misfit | distance_from_trits(&room->poly, &work.hashed.r));

    const uint8_t kept = (uint8_t)~mask_if_nonzero(rejected);
    for (size_t i = 0; i < sizeof work.hashed.secret; i++)
        secret[i] = work.hashed.secret[i] & kept;
    return declassified(rejected); // The caller learns the verdict, but not its reason.
}

#endif
