// The baseline, in portable C: one NTT layer per pass, Montgomery reduction, and every product
// through the NTT.
#include "tables/ref.h"

#include "ref/reduce.h"

#include "ref/ntt.h"
#include "ref/packing.h"
#include "ref/products.h"
#include "ref/rounding.h"
#include "ref/sampling.h"
