// The kernels of the backend that is being built.
#ifndef NCCSIGN_SNTRUP_BACKEND_H
#define NCCSIGN_SNTRUP_BACKEND_H

#include "config.h"

#ifdef VECTOR_BACKEND
#include "vector/sntrup/coefficients.h"
#include "vector/sntrup/inversion.h"
#include "vector/sntrup/packing.h"
#include "vector/sntrup/products.h"
#else
#include "ref/sntrup/coefficients.h"
#include "ref/sntrup/inversion.h"
#include "ref/sntrup/packing.h"
#include "ref/sntrup/products.h"
#endif

#endif
