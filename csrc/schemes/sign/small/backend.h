// The kernels of the backend that is being built, and ref's for rounding, packing and ExpandS.
#ifndef NCCSIGN_SIGN_SMALL_BACKEND_H
#define NCCSIGN_SIGN_SMALL_BACKEND_H

#include "config.h"

// A few of the kernels in these go unused.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include "ref/sign/packing.h"
#include "ref/sign/rounding.h"
#include "ref/sign/sampling.h"
#ifdef BACKEND_M4_PORTABLE
#include "m4/portable/sign/kernels.h"
#endif
#pragma GCC diagnostic pop

#include "hash/shake.h"
#include "schemes/sign/layout.h"
#include "schemes/sign/small/kernels.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are read and hashed as they lie");

#endif
