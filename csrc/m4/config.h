// Which backend is being built. The include path chooses among the files of this name.
#ifndef NCCSIGN_M4_CONFIG_H
#define NCCSIGN_M4_CONFIG_H

#define BACKEND_M4
#define SMALL_STACK

#ifndef __OPTIMIZE__
#error "Unoptimised frames would outgrow the wipes of the stack. Build the library with -O2."
#endif

// How far a wipe of the stack goes past the depth that a scheme states. Firmware that takes
// interrupts on the same stack sets this to what they push.
#ifndef NCCSIGN_STACK_MARGIN
#define NCCSIGN_STACK_MARGIN 0
#endif

#endif
