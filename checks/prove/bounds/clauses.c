#include "clauses.h"

#include <stdlib.h>

// The inputs that the running kernel has widened, with their tags before and after.
static struct widening {
    struct array array;
    tag *before, *after;
} widenings[8];
static size_t widening_count;

static size_t size_of(struct array array) {
    return array.count * array.bits / 8;
}

static tag *tags_of(struct array array) {
    tag *tags = malloc((size_of(array) + 1) * sizeof *tags);
    load_tags(tags, array.start, size_of(array));
    return tags;
}

static range type_of(struct array array) {
    return array.is_signed ? ANY_SIGNED(array.bits) : ANY_UNSIGNED(array.bits);
}

static range value_at(struct array array, size_t i) {
    static const tag constant[] = {CONSTANT_BYTE, CONSTANT_BYTE, CONSTANT_BYTE, CONSTANT_BYTE};
    const char *lane = (const char *)array.start + i * array.bits / 8;
    const int64_t value = read_lane(lane, constant, 0, array.bits, ANY).low;
    return EXACTLY(array.is_signed ? value : value & type_of(array).high);
}

static range range_at(struct array array, const tag *tags, size_t i) {
    if (array.is_signed)
        return read_lane(array.start, tags, i, array.bits, type_of(array));
    return range_as_unsigned(read_lane(array.start, tags, i, array.bits, LANE_BITS(array.bits)),
                             array.bits);
}

// Of what scalar code wrote, only the values are known. The clause's site records that.
static range hull_of(struct array array, range stated) {
    tag *tags = tags_of(array);
    range hull = FROM_TO(1, 0);
    for (size_t i = 0; i < array.count; i++) {
        const bool by_value =
            tags[i * array.bits / 8] == UNTRACKED && !is_within(type_of(array), stated);
        current_site()->by_value |= by_value;
        hull = range_union(hull, by_value ? value_at(array, i) : range_at(array, tags, i));
    }
    free(tags);
    return hull;
}

static void assume(struct array array, range stated) {
    tag *tags = tags_of(array);
    for (size_t i = 0; i < array.count; i++)
        write_lane(array.start, tags, i, array.bits, range_intersection(stated, type_of(array)));
    store_tags(array.start, tags, size_of(array));
    free(tags);
}

void clause_gives(struct array array, range stated) {
    if (array.count)
        range_within(hull_of(array, stated), stated);
    assume(array, stated);
}

void clause_takes(struct array array, range first, range second) {
    tag *before = tags_of(array);
    clause_gives(array, is_within(hull_of(array, first), first) ? first : second);
    widenings[widening_count++] = (struct widening){array, before, tags_of(array)};
}

void clause_gives_tested(struct array array, range stated) {
    end_contract(NULL);
    tag *tags = tags_of(array);
    for (size_t i = 0; i < array.count; i++)
        write_lane(array.start, tags, i, array.bits,
                   range_intersection(range_at(array, tags, i), stated));
    store_tags(array.start, tags, size_of(array));
    free(tags);
}

// What the kernel did not overwrite is again what it was.
void end_contract(int *unused) {
    (void)unused;
    while (widening_count) {
        const struct widening input = widenings[--widening_count];
        tag *tags = tags_of(input.array);
        for (size_t i = 0; i < size_of(input.array); i++)
            tags[i] = tags[i] == input.after[i] ? input.before[i] : tags[i];
        store_tags(input.array.start, tags, size_of(input.array));
        free(tags), free(input.before), free(input.after);
    }
    licence = (struct licence){0};
}

void blur(struct array array) {
    assume(array, hull_of(array, ANY));
}
