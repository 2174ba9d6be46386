// Buffers of exact size, and a stack whose contents can be read back.
#define _DEFAULT_SOURCE
#include "driver.h"

#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <string.h>
#include <sys/mman.h>

#define ROOM (128 * 1024) // for a buffer, or the stack
#define GUARD (64 * 1024) // a whole number of pages on every machine
#define PAINT 0xa5

// ROOM bytes between pages that cannot be touched. Those also catch the vector loads and stores
// that ASan does not instrument, such as vld3q.
static uint8_t *guarded_room(void) {
    uint8_t *start = mmap(NULL, ROOM + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED || mprotect(start + GUARD, ROOM, PROT_READ | PROT_WRITE))
        fail("cannot map memory");
    return start + GUARD;
}

// A key's size includes 63 bytes for alignment. Here they all fall before it, so its end is exact.
void resize(struct buffer *buffer, size_t size) {
    if (size > ROOM)
        fail("a buffer is too large");
    if (buffer->at && buffer->size == size)
        return;
    uint8_t *end = buffer->at ? (uint8_t *)buffer->at + buffer->size : guarded_room() + ROOM;
    *buffer = (struct buffer){end - size, size};
    ASAN_POISON_MEMORY_REGION(end - ROOM, ROOM);
    ASAN_UNPOISON_MEMORY_REGION(buffer->at, size);
}

static volatile uint8_t *stack;
static uint8_t stack_copy[ROOM];
static size_t free_stack;

__attribute__((noinline)) static size_t room_below_caller(void) {
    return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack;
}

// The loops are volatile so that they call nothing, which would itself write to the stack.
static void *paint_perform_and_copy(void *call) {
    const size_t room = free_stack = room_below_caller();
    for (size_t i = 0; i < room; i++)
        stack[i] = PAINT;
    perform(call);
    for (size_t i = 0; i < room; i++)
        stack_copy[i] = stack[i];
    return NULL;
}

struct buffer perform_on_painted_stack(struct call *call) {
    if (!stack)
        stack = guarded_room();
    pthread_attr_t options;
    pthread_t thread;
    if (pthread_attr_init(&options) || pthread_attr_setstack(&options, (void *)stack, ROOM) ||
        pthread_create(&thread, &options, paint_perform_and_copy, call) ||
        pthread_join(thread, NULL) || pthread_attr_destroy(&options))
        fail("cannot run a thread");
    size_t untouched = 0;
    while (untouched < free_stack && stack_copy[untouched] == PAINT)
        untouched++;
    return (struct buffer){stack_copy + untouched, free_stack - untouched};
}
