// Whether NCCSIGN_BACKEND may be set, for a sixth of what os.environ takes to find that it is not.
//
// To cffi this is a constant, which ffi.integer_const evaluates anew each time. Unlike a call, that
// keeps the GIL, so no other thread's write to os.environ can free what getenv is reading.
#ifndef NCCSIGN_PYTHON_ENVIRONMENT_H
#define NCCSIGN_PYTHON_ENVIRONMENT_H

#include <stdlib.h>

#ifdef Py_GIL_DISABLED
#define NCCSIGN_BACKEND_MAY_BE_SET 1
#else
#define NCCSIGN_BACKEND_MAY_BE_SET (getenv("NCCSIGN_BACKEND") != NULL)
#endif

#endif
