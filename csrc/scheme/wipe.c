#include "scheme/secrets.h"
#include "config.h"

void nccsign_wipe(void *memory, size_t size) {
    memset(memory, 0, size);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

__attribute__((noinline)) void wipe_stack(void) {
    uint8_t dead_frames[KERNEL_STACK_BYTES];
    nccsign_wipe(dead_frames, sizeof dead_frames);
}
