// The Cortex-M4's order of work over kernels in portable C, so that a host's checks can run it.
#ifndef NCCSIGN_M4_PORTABLE_CONFIG_H
#define NCCSIGN_M4_PORTABLE_CONFIG_H

#define BACKEND_M4_PORTABLE
#define SMALL_STACK

// A host's frames are larger than those for which a scheme states its depth.
#define NCCSIGN_STACK_MARGIN 16384

#endif
