#include "shadow.h"

#include <stdlib.h>
#include <string.h>

#define STACK_BYTES (4 << 20)
#define MAX_LANES (1 << 24)

struct licence licence;

// ---- Lanes. Byte j of lane number n has the tag 4 n + j, and numbers start at 1.

static struct lane {
    range range;
    const struct site *site;
    int bits;
} *lanes;
static uint32_t lane_count;

static uintptr_t stack_end;
static tag stack_tags[STACK_BYTES];
static uint8_t tagged_bytes[STACK_BYTES];

void start_shadow(const void *frame) {
    stack_end = (uintptr_t)frame;
    if (!(lanes = calloc(MAX_LANES, sizeof *lanes)))
        fail(NULL, "there is no memory for the ranges");
}

void forget_ranges(void) {
    lane_count = 0;
}

static int64_t value_of(const void *bytes, size_t index, int bits) {
    int32_t word = 0;
    memcpy((char *)&word + 4 - bits / 8, (const char *)bytes + index * bits / 8, bits / 8);
    return word >> (32 - bits);
}

void check_value(int64_t value, range a) {
    if (!is_within(EXACTLY(value), a))
        fail(NULL, "the real value %ld lies outside [%ld, %ld]", value, a.low, a.high);
}

int lane_bits(const tag *tags) {
    return lanes[tags[0] / 4].bits;
}

static void require_fit(const struct lane *lane, range limits) {
    REQUIRE_OF_INPUT(is_within(lane->range, limits), lane->site, "[%ld, %ld] can overflow %d bits",
                     lane->range.low, lane->range.high, lane->bits);
}

// Bytes that are not one whole lane. Those of a lane that has overflowed have no meaning.
static range reinterpreted(int64_t value, const tag *tags, int bits) {
    bool constant = true;
    for (int j = 0; j < bits / 8; j++) {
        const struct lane *lane = &lanes[tags[j] / 4];
        if (lane->bits)
            require_fit(lane, LANE_BITS(lane->bits));
        constant &= lane->bits ? is_exact(lane->range) : tags[j] == CONSTANT_BYTE;
    }
    return constant ? EXACTLY(value) : ANY_SIGNED(bits);
}

range read_lane(const void *bytes, const tag *tags, size_t index, int bits, range limits) {
    tags += index * bits / 8;
    const uint32_t number = tags[0] / 4;
    bool whole = lanes[number].bits == bits;
    for (int j = 0; j < bits / 8; j++)
        whole &= tags[j] == 4 * number + j;
    if (!whole)
        return reinterpreted(value_of(bytes, index, bits), tags, bits);

    require_fit(&lanes[number], limits);
    range a = lanes[number].range;
    if (!a.line.origin && is_within(a, ANY_SIGNED(32)))
        a.line = (struct line){(fraction)1 << FRACTION_BITS, 0, 0, a.low, a.high, number};
    return a;
}

void write_lane(const void *bytes, tag *tags, size_t index, int bits, range a) {
    if (licence.wrapping_bits & bits)
        a = range_as_signed(a, bits);
    const int64_t value = value_of(bytes, index, bits);
    check_value(a.low + ((value - a.low) & ((1LL << bits) - 1)), a);
    if (++lane_count == MAX_LANES)
        fail(NULL, "there is no room for more ranges");
    lanes[lane_count] = (struct lane){a, current_site(), bits};
    for (int j = 0; j < bits / 8; j++)
        tags[index * bits / 8 + j] = 4 * lane_count + j;
}

// ---- Memory

// The place of these bytes in the shadow, or -1.
static ptrdiff_t place_of(const void *bytes, size_t size) {
    const uintptr_t place = (uintptr_t)bytes - (stack_end - STACK_BYTES);
    return place <= STACK_BYTES - size ? (ptrdiff_t)place : -1;
}

static bool is_read_only(const void *bytes) {
    extern const char __executable_start[], __data_start[];
    return (uintptr_t)__executable_start <= (uintptr_t)bytes &&
           (uintptr_t)bytes < (uintptr_t)__data_start;
}

// The hashes and the sort write with no notice. A byte that has changed loses its tag.
void load_tags(tag *tags, const void *from, size_t size) {
    const ptrdiff_t place = place_of(from, size);
    for (size_t i = 0; i < size; i++) {
        if (place < 0)
            tags[i] = is_read_only(from) ? CONSTANT_BYTE : UNTRACKED;
        else
            tags[i] = tagged_bytes[place + i] == ((const uint8_t *)from)[i] ? stack_tags[place + i]
                                                                            : UNTRACKED;
    }
}

void store_tags(const void *to, const tag *tags, size_t size) {
    const ptrdiff_t place = place_of(to, size);
    if (place < 0)
        fail(NULL, "memory outside the stack is not followed");
    memcpy(stack_tags + place, tags, size * sizeof *tags);
    memcpy(tagged_bytes + place, to, size);
}

void fill_tags(const void *to, tag each, size_t size) {
    tag tags[size + 1];
    for (size_t i = 0; i < size; i++)
        tags[i] = each;
    store_tags(to, tags, size);
}

void require_constant(const void *table, size_t size) {
    tag tags[size];
    load_tags(tags, table, size);
    for (size_t i = 0; i < size; i++)
        if (tags[i] != CONSTANT_BYTE)
            fail(NULL, "its table is not a constant");
}

void *copy_with_tags(void *to, const void *from, size_t size) {
    tag tags[size + 1];
    load_tags(tags, from, size);
    store_tags(memcpy(to, from, size), tags, size);
    return to;
}

void *set_with_tags(void *to, int byte, size_t size) {
    fill_tags(memset(to, byte, size), CONSTANT_BYTE, size);
    return to;
}

// ---- Scalar statements. Under -fsanitize=thread, gcc announces each access to these functions.

void __tsan_init(void) {}

void __tsan_write_range(void *to, size_t size) {
    const ptrdiff_t place = place_of(to, size);
    if (place >= 0)
        memset(stack_tags + place, UNTRACKED, size * sizeof(tag));
}

void __tsan_read_range(void *from, size_t size) {
    if (size != 2 || !licence.scalars_clause)
        return;
    tag tags[2];
    load_tags(tags, from, size);
    if (tags[0] == UNTRACKED || tags[0] == CONSTANT_BYTE)
        return;
    const range a = read_lane(from, tags, 0, 16, ANY_SIGNED(16));
    if (!is_within(a, licence.scalars))
        fail(licence.scalars_clause, "a scalar statement reads [%ld, %ld]", a.low, a.high);
}

#define ANNOUNCE(size)                                                                             \
    void __tsan_write##size(void *to) {                                                            \
        __tsan_write_range(to, size);                                                              \
    }                                                                                              \
    void __tsan_read##size(void *from) {                                                           \
        __tsan_read_range(from, size);                                                             \
    }

ANNOUNCE(1)
ANNOUNCE(2)
ANNOUNCE(4)
ANNOUNCE(8)
ANNOUNCE(16)
