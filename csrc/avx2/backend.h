// The AVX2 backend.
#include "tables/avx2.h"
#include "tables/keep.h"
#include "vector/fields.h"

#include "avx2/lanes.h"

#include "avx2/bits.h"
#include "avx2/modular.h"
#include "avx2/shuffle.h"

#include "vector/kernels.h"
