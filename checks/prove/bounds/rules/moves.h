// Rules for the operations of vector/ops.h that load, store, move or pack lanes.
#ifndef PROVE_RULES_MOVES_H
#define PROVE_RULES_MOVES_H

#include "checks/prove/bounds/rules/ranged.h"

// ---- Memory

RULE ranged ranged_vec_load(const void *from) {
    ranged out = {.as32 = vec_load(from)};
    load_tags(out.tags, from, VECTOR_BYTES);
    for (size_t i = 0; licence.scalars_clause && i < LANES16; i++)
        if (out.tags[2 * i] == UNTRACKED)
            write_lane(&out, out.tags, i, 16, licence.scalars);
    return out;
}

RULE void ranged_vec_store(void *to, ranged a) {
    vec_store(to, a.as32);
    store_tags(to, a.tags, VECTOR_BYTES);
}

RULE void ranged_vec_load64(ranged x[], const void *from) {
    for (size_t k = 0; k < 64 / VECTOR_BYTES; k++)
        x[k] = ranged_vec_load((const uint8_t *)from + k * VECTOR_BYTES);
}

RULE ranged ranged_load_parts(const void *from, size_t stride) {
    ranged out = {.as16 = load_parts(from, stride)};
    for (size_t part = 0; part < PARTS; part++)
        load_tags(out.tags + 16 * part, (const uint8_t *)from + part * stride, 16);
    return out;
}

RULE void ranged_store_part(void *to, ranged a, unsigned part) {
    store_part(to, a.as16, part);
    store_tags(to, a.tags + 16 * part, 16);
}

#define ranged_vec_load_alone ranged_vec_load
#define ranged_vec16_load ranged_vec_load
#define ranged_vec16_store ranged_vec_store
#define ranged_as_vec(a) (a)
#define ranged_as_vec16(a) (a)
#define ranged_keep_in_register(a) (void)(a)
#define ranged_vec16_keep_in_register(a) (void)(a)

// ---- Between lanes

RULE void ranged_load_stride3(ranged x[3], const int32_t *from) {
    int32_t row[3 * LANES];
    for (size_t k = 0; k < 3; k++)
        x[k] = ranged_vec_load(from + k * LANES);
    MOVE_LANES(x, 3, vec, load_stride3(y, memcpy(row, y, sizeof row)));
}

RULE void ranged_store_stride3(int32_t *to, const ranged planes[3]) {
    int32_t row[3 * LANES];
    ranged x[] = {planes[0], planes[1], planes[2]};
    MOVE_LANES(x, 3, vec, (store_stride3(row, y), memcpy(y, row, sizeof row)));
    for (size_t k = 0; k < 3; k++)
        ranged_vec_store(to + k * LANES, x[k]);
}

RULE void ranged_exchange_lanes(ranged *a, ranged *b, unsigned run) {
    ranged x[] = {*a, *b};
    MOVE_LANES(x, 2, vec, exchange_lanes(&y[0], &y[1], run));
    *a = x[0], *b = x[1];
}

RULE void ranged_vec16_exchange(ranged *a, ranged *b, unsigned run) {
    ranged x[] = {*a, *b};
    MOVE_LANES(x, 2, vec16, vec16_exchange(&y[0], &y[1], run));
    *a = x[0], *b = x[1];
}

RULE ranged ranged_shift_down(ranged a, ranged above) {
    ranged x[] = {a, above};
    MOVE_LANES(x, 2, vec16, y[0] = shift_down(y[0], y[1]));
    return x[0];
}

RULE void ranged_transpose_parts(ranged x[8]) {
    MOVE_LANES(x, 8, vec16, transpose_parts(y));
}

// ---- Between widths

RULE range narrowed_lane(const ranged x[], size_t i, int from_bits, int to_bits) {
    const size_t each = 8 * VECTOR_BYTES / from_bits;
    const range a = LANE(x[i / each], i % each, from_bits);
    return licence.wrapping_bits & to_bits ? a : range_within(a, ANY_SIGNED(to_bits));
}

RULE ranged ranged_vec_narrow(ranged a, ranged b, size_t lane_bytes) {
    const ranged x[] = {a, b};
    if (lane_bytes == 1)
        return LANEWISE(8, vec_narrow(a.as32, b.as32, 1), narrowed_lane(x, i, 16, 8));
    return LANEWISE(16, as_vec16(vec_narrow(a.as32, b.as32, 2)), narrowed_lane(x, i, 32, 16));
}

RULE ranged ranged_vec_to_bytes(const ranged x[4]) {
    const vec real[] = {x[0].as32, x[1].as32, x[2].as32, x[3].as32};
    return LANEWISE(8, vec_to_bytes(real), narrowed_lane(x, i, 32, 8));
}

RULE ranged ranged_vec_widen(ranged a, size_t high, size_t lane_bytes) {
    if (lane_bytes == 1)
        return LANEWISE(16, as_vec16(vec_widen(a.as8, high, 1)), LANE(a, high * LANES16 + i, 8));
    return LANEWISE(32, vec_widen(a.as32, high, 2), LANE(a, high * LANES + i, 16));
}

// ---- Strings of bits

// The real vectors, whose 32-bit lanes must fit the limits.
RULE const vec *real_within(vec real[], const ranged x[], size_t count, range limits) {
    for (size_t i = 0; i < count; i++) {
        range_within(LANE(x[i / LANES], i % LANES, 32), limits);
        real[i / LANES] = x[i / LANES].as32;
    }
    return real;
}

#define REAL_WITHIN(x, count, limits) real_within((vec[count / LANES]){0}, x, count, limits)

RULE void ranged_unpack8(ranged x[], const uint8_t *in, unsigned field_bits) {
    vec real[8 / LANES];
    unpack8(real, in, field_bits);
    for (size_t k = 0; k < 8 / LANES; k++)
        x[k] = LANEWISE(32, real[k], ANY_UNSIGNED(field_bits));
}

RULE void ranged_pack32(uint8_t *out, const ranged x[], unsigned bits) {
    pack32(out, REAL_WITHIN(x, 32, ANY_UNSIGNED(bits)), bits);
    fill_tags(out, ANY_BYTE, 4 * bits);
}

RULE void ranged_pack_low_bits(uint8_t *out, ranged bytes, unsigned bits) {
    pack_low_bits(out, bits_of(bytes), bits);
    fill_tags(out, ANY_BYTE, VECTOR_BYTES / 8 * bits);
}

RULE uint32_t ranged_mask_bits8(const ranged masks[]) {
    return mask_bits8(REAL_WITHIN(masks, 8, MASK));
}

RULE uint32_t ranged_mask_bits32(const ranged masks[]) {
    return mask_bits32(REAL_WITHIN(masks, 32, MASK));
}

// Which lanes are kept depends on their values, so ranges end here.
RULE size_t ranged_store_kept8(int32_t *out, const ranged x[], uint32_t keep) {
    fill_tags(out, UNTRACKED, 8 * sizeof *out);
    return store_kept8(out, REAL_WITHIN(x, 8, ANY), keep);
}

RULE size_t ranged_store_kept_secrets(int32_t *out, const uint8_t *in, uint32_t keep) {
    fill_tags(out, UNTRACKED, 8 * sizeof *out);
    return store_kept_secrets(out, in, keep);
}

#endif
