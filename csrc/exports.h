// What a shared library exports: the public headers' functions. CMake includes this before each C
// file of one, and all else stays hidden.
#ifndef NCCSIGN_EXPORTS_H
#define NCCSIGN_EXPORTS_H

#pragma GCC visibility push(default)
#include "one_shot.h"
#pragma GCC visibility pop

#endif
