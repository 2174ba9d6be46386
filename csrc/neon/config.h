// What set-independent code needs to know of the `neon` backend.
#define KECCAK_MAX_GROUP 2
#define MAX_MASKS_AT_ONCE 2
// The most stack that the scheme uses below a workspace.
#define KERNEL_STACK_BYTES 6144
