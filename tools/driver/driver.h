// A program that calls whichever of its functions, or the library's, process.py asks for.
// It knows no scheme: tools/schemes/ says what to call, and on what.
#ifndef DRIVER_H
#define DRIVER_H

#include <stddef.h>
#include <stdint.h>

// Every argument of the library is an integer or a pointer. Both ABIs let a function ignore
// the arguments that it does not take, and return a narrower result in the low half.
typedef uintptr_t word;
struct call {
    int64_t (*function)(word, word, word, word, word, word, word, word, word, word, word);
    word arguments[11];
};

static inline int64_t perform(const struct call *call) {
    const word *a = call->arguments;
    return call->function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10]);
}

// How many of these bytes Valgrind holds undefined, which here means secret.
uint32_t secret_bytes(const uint8_t *memory, size_t size);
// How many such bytes the library has declared public so far.
extern uint32_t declassified_bytes;
void nccsign_declassify(const void *memory, size_t size);

// The lowest address of the stack on which a call's traces show against this byte.
#define PAINT 0xa5
#define STACK (128 * 1024) // musl's default for a thread
const volatile uint8_t *painted_stack(void);

void receive_bytes(void *memory, size_t size);
void send_bytes(const void *memory, size_t size);

#endif
