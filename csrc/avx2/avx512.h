// Functions between these two may use AVX-512F and VL, which the backend's flags leave out.
#ifndef NCCSIGN_AVX2_AVX512_H
#define NCCSIGN_AVX2_AVX512_H

#include <immintrin.h>

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

#ifdef __clang__
#define BEGIN_AVX512                                                                               \
    PRAGMA(clang attribute push(__attribute__((target("avx512f,avx512vl"))), apply_to = function))
#define END_AVX512 PRAGMA(clang attribute pop)
#else
#define BEGIN_AVX512 PRAGMA(GCC push_options) PRAGMA(GCC target("avx512f,avx512vl"))
#define END_AVX512 PRAGMA(GCC pop_options)
#endif

#endif
