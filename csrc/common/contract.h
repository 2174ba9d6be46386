// The clauses of a kernel's contract, which follow its prototype. A compiler sees none of them:
// tools/contracts.py turns them into checks, and `make prove` proves those for the vector kernels.
//
// `lanes` points to `count` integers. A range is FROM_TO(low, high), AT_MOST or BELOW a magnitude,
// or ANY. A clause may name the arguments and, if it is about the outcome, `result`.
#ifndef NCCSIGN_CONTRACT_H
#define NCCSIGN_CONTRACT_H

#define TAKES(lanes, count, range)
#define TAKES_EITHER(lanes, count, range, other_range)
#define GIVES(lanes, count, range)

// The same for a range that rests on more than the ranges of the inputs. It is not proved.
#define GIVES_TESTED(lanes, count, range)

// Scalar statements read only 16-bit values in this range, and are tested to write only such.
#define SCALARS(range)

// A public value chooses which of these lanes are read, so each stands for them all.
#define READS_ANYWHERE(lanes, count)

// Any other claim, which a build with NCCSIGN_DEBUG checks after the call.
#define GIVES_IN_DEBUG(claim)

// Lanes of these widths, such as 8 | 16, hold residues modulo their size.
#define WRAPS(bits)

#endif
