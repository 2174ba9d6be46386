// With NCCSIGN_DEBUG, every call of a kernel from the scheme or the probe checks its values against
// the clauses of kernels.h. The checks branch on secrets, so such a build is only for testing.
#ifndef NCCSIGN_SIGN_CONTRACTS_H
#define NCCSIGN_SIGN_CONTRACTS_H

#include "schemes/sign/backend.h"

#ifdef NCCSIGN_DEBUG

#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *kernel, const char *claim) {
    if (holds)
        return;
    fprintf(stderr, "%s breaks its contract: %s\n", kernel + strlen("checked_"), claim);
    abort();
}

struct limits {
    int32_t least, most;
};

#define FROM_TO(least, most) ((struct limits){least, most})
#define AT_MOST(magnitude) FROM_TO(-(magnitude), magnitude)
#define BELOW(magnitude) AT_MOST((magnitude) - 1)
#define ANY FROM_TO(INT32_MIN, INT32_MAX)

// Lanes that are narrower than an int32_t are unsigned.
NOINLINE bool lanes_within(const void *lanes, size_t lane_bytes, size_t count,
                           struct limits limits) {
    for (size_t i = 0; i < count; i++) {
        const int32_t lane = lane_bytes == 1   ? ((const uint8_t *)lanes)[i]
                             : lane_bytes == 2 ? ((const uint16_t *)lanes)[i]
                                               : ((const int32_t *)lanes)[i];
        if (lane < limits.least || lane > limits.most)
            return false;
    }
    return true;
}

#define IS_WITHIN(lanes, count, range) lanes_within(lanes, sizeof *(lanes), count, range)

static bool are_distinct(const uint16_t positions[TAU]) {
    for (unsigned i = 0; i < TAU; i++)
        for (unsigned j = 0; j < i; j++)
            if (positions[i] == positions[j])
                return false;
    return true;
}

#define CHECK_TAKES(lanes, count, range)                                                           \
    require(IS_WITHIN(lanes, count, range), __func__, #lanes " is " #range)
#define CHECK_TAKES_EITHER(lanes, count, range, other)                                             \
    require(IS_WITHIN(lanes, count, range) || IS_WITHIN(lanes, count, other), __func__,            \
            #lanes " is " #range " or " #other)
#define CHECK_GIVES CHECK_TAKES
#define CHECK_GIVES_TESTED CHECK_TAKES
#define CHECK_GIVES_IN_DEBUG(claim) require(claim, __func__, #claim)
#define CHECK_READS_ANYWHERE(lanes, count)
#define CHECK_CALL(kernel, ...) checked_##kernel(__VA_ARGS__)

#include "schemes/sign/tables/checked_calls.h"

#endif

#endif
