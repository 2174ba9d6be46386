// What set-independent code needs to know of the `ref` backend.
#define KECCAK_MAX_GROUP 2
#define MAX_MASKS_AT_ONCE 1
// The most stack that the scheme uses below a workspace. A product keeps a polynomial there.
#define KERNEL_STACK_BYTES 12288
