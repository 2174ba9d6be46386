// The kernels that keep a state in general-purpose registers need x29 for data. Apple's ABI wants
// it to point to a frame record at all times, so there they are left out. Any build may ask so.
#ifndef NCCSIGN_FRAME_POINTER_H
#define NCCSIGN_FRAME_POINTER_H

#if defined(__APPLE__) && !defined(NCCSIGN_KEEP_FRAME_POINTER)
#define NCCSIGN_KEEP_FRAME_POINTER
#endif

#endif
