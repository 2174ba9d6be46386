// What set-independent code needs to know of the `avx2` backend.
#define KECCAK_MAX_GROUP 4
#define MAX_MASKS_AT_ONCE 4
// The most stack that the scheme uses below a workspace.
#define KERNEL_STACK_BYTES 6144
