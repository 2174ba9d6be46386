// The kernels of the backend that is being built. The Cortex-M4's are in assembly.
#ifndef NCCSIGN_NTRUPLUS_SMALL_BACKEND_H
#define NCCSIGN_NTRUPLUS_SMALL_BACKEND_H

#include "config.h"
#include "schemes/ntruplus/small/kernels.h"

#ifdef BACKEND_M4_PORTABLE
#include "m4/portable/ntruplus/kernels.h"
#endif

#endif
