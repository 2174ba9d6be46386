// The ranges behind the bytes of vectors and of the stack.
//
// The kernels run on real values. Beside each byte is a tag, which tells what the byte could have
// been for any other input. Each value must lie in its range, which tests every rule as it is used.
#ifndef PROVE_SHADOW_H
#define PROVE_SHADOW_H

#include "range.h"

#include <stddef.h>

// Any other tag names one byte of a lane that has a range.
typedef enum {
    UNTRACKED, // Anything, and no vector operation wrote it.
    ANY_BYTE,
    CONSTANT_BYTE
} tag;

// Memory is followed only on the stack, below this frame.
void start_shadow(const void *frame);
void forget_ranges(void);

// What a lane's bits can stand for, signed or not.
#define LANE_BITS(bits) FROM_TO(ANY_SIGNED(bits).low, ANY_UNSIGNED(bits).high)

// A result may be too large for its lane, as a product is before its reduction. The proof fails
// when such a lane is read with `limits` that it does not fit, and names the site that wrote it.
range read_lane(const void *bytes, const tag *tags, size_t index, int bits, range limits);
void write_lane(const void *bytes, tag *tags, size_t index, int bits, range a);
int lane_bits(const tag *tags); // Of the first lane, or 0 if it has no range.

void check_value(int64_t value, range a);

// These go with an access to the bytes. A store comes after it.
void load_tags(tag *tags, const void *from, size_t size);
void store_tags(const void *to, const tag *tags, size_t size);
void fill_tags(const void *to, tag each, size_t size);
void require_constant(const void *table, size_t size);
void *copy_with_tags(void *to, const void *from, size_t size);
void *set_with_tags(void *to, int byte, size_t size);

// What the contract of the running kernel allows.
extern struct licence {
    int wrapping_bits;
    const struct site *scalars_clause;
    range scalars;
} licence;

#endif
