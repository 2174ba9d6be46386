// What a program needs of its board. Here QEMU's semihosting provides it.
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

// The link to the host. The board stops when the host hangs up.
void board_receive(void *bytes, size_t size);
void board_send(const void *bytes, size_t size);

// An nccsign_random. QEMU's board has no generator, so the host's /dev/urandom stands in for one.
int board_random(void *context, uint8_t *bytes, size_t size);

#endif
