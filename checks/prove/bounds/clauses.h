// What the clauses of csrc/common/contract.h mean to the proof.
#ifndef PROVE_CLAUSES_H
#define PROVE_CLAUSES_H

#include "shadow.h"

struct array {
    const void *start;
    size_t count;
    int bits;
    bool is_signed;
};

#define ARRAY(lanes, count)                                                                        \
    ((struct array){lanes, count, 8 * sizeof *(lanes), (__typeof__(*(lanes)))-1 < 0})

// The array must fit one of the ranges. Until the kernel returns, it is all of the first that does.
void clause_takes(struct array array, range first, range second);

// The array must fit the range, and from now on is all of it.
void clause_gives(struct array array, range stated);

// Its values must fit the range, and its ranges are cut down to that.
void clause_gives_tested(struct array array, range stated);

void end_contract(int *unused);

// Each lane gets the range of them all.
void blur(struct array array);

#define CHECK_TAKES(lanes, count, range) CHECK_TAKES_EITHER(lanes, count, range, range)
#define CHECK_TAKES_EITHER(lanes, count, first, second)                                            \
    AT_SITE("TAKES", clause_takes(ARRAY(lanes, count), first, second))
#define CHECK_GIVES(lanes, count, range) AT_SITE("GIVES", clause_gives(ARRAY(lanes, count), range))
#define CHECK_GIVES_TESTED(lanes, count, range)                                                    \
    AT_SITE("GIVES_TESTED", clause_gives_tested(ARRAY(lanes, count), range))
#define CHECK_SCALARS(range)                                                                       \
    AT_SITE("SCALARS", licence.scalars = range, licence.scalars_clause = current_site())
#define CHECK_READS_ANYWHERE(lanes, count) AT_SITE("READS_ANYWHERE", blur(ARRAY(lanes, count)))
#define CHECK_GIVES_IN_DEBUG(claim)
#define CHECK_WRAPS(bits) AT_SITE("WRAPS", licence.wrapping_bits = (bits))
#define CHECK_CALL(kernel, ...)                                                                    \
    AT_SITE(#kernel, int open __attribute__((cleanup(end_contract))); checked_##kernel(__VA_ARGS__))

#endif
