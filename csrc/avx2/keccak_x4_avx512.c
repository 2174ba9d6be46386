// Four states in AVX-512VL.
#include "avx2/avx512.h"
#include "avx2/keccak_x4.h"
#include "avx2/permutations.h"

BEGIN_AVX512

#include "avx2/rounds_avx512.inc"

#include "avx2/keccak_lanes.inc"

void keccak_permute_x4_avx512(keccak_state *s0, keccak_state *s1, keccak_state *s2,
                              keccak_state *s3) {
    permute_lanes((keccak_state *[]){s0, s1, s2, s3});
}

END_AVX512
