// What surrounds every call of the C interfaces that handles a secret.
#ifndef NCCSIGN_GUARD_H
#define NCCSIGN_GUARD_H

#include "common/compiler.h"

// Turns on data-independent timing (Arm's DIT bit). Returns whether this call did so.
#define enter_secret_call PREFIXED(enter_secret_call)
bool enter_secret_call(void);

// Restores that bit, and zeroes the registers that a callee need not preserve: the others are back
// to the caller's values. Returns `result`, so that it can end the call.
#define leave_secret_call PREFIXED(leave_secret_call)
int leave_secret_call(bool timing_changed, int result);

#endif
