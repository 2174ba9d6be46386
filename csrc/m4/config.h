// Which backend is being built. The include path chooses among the files of this name.
#ifndef NCCSIGN_M4_CONFIG_H
#define NCCSIGN_M4_CONFIG_H

#define BACKEND_M4
#define SMALL_STACK

#ifndef __OPTIMIZE__
#error "Unoptimised frames would outgrow the wipes of the stack. Build the library with -O2."
#endif

// How far a wipe of the stack goes past the depth that a scheme states. An interrupt saves secret
// registers there: 108 bytes in the core's own frame, and 100 if a handler saves all the rest.
#ifndef NCCSIGN_STACK_MARGIN
#define NCCSIGN_STACK_MARGIN 208
#endif

#endif
