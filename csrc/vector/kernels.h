// The kernels, written over the vector operations that the including backend has defined.
#include "vector/butterflies.h"
#include "vector/ntt.h"
#include "vector/packing.h"
#include "vector/pointwise.h"
#include "vector/products.h"
#include "vector/rounding.h"
#include "vector/sampling.h"
