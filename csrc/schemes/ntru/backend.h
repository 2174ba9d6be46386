// The kernels of the backend that is being built.
#ifndef NCCSIGN_NTRU_BACKEND_H
#define NCCSIGN_NTRU_BACKEND_H

#include "config.h"

// PRODUCT_STACK is the most stack that `multiply` uses, and PREPARE_STACK that `prepare` does.
#ifdef VECTOR_BACKEND
#include "vector/ntru/coefficients.h"
#include "vector/ntru/packing.h"
#include "vector/ntru/products.h"
#include "vector/ntru/sampling.h"
#else
#include "ref/ntru/coefficients.h"
#include "ref/ntru/packing.h"
#include "ref/ntru/products.h"
#include "ref/ntru/sampling.h"
#endif

#endif
