// A program that makes the library calls that checks/driver.py sends it, and watches each one.
#ifndef DRIVER_H
#define DRIVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MAX_BUFFERS 4

struct buffer {
    void *at;
    size_t size;
};

struct call {
    const char *name;
    unsigned set;
    int32_t number; // The one argument that is not a buffer, if there is one.
    struct buffer buffers[MAX_BUFFERS], private_key, public_key;
    int32_t result;
};

// What plants.c is to do.
extern char plant[32];
extern bool group_masks;

// Makes the call and sets its result.
void perform(struct call *call);

// Gives `buffer` this size, placed so that a step past its end is caught.
void resize(struct buffer *buffer, size_t size);

// Performs the call in a thread with a 128 KiB stack. Returns the part of that stack that it used.
struct buffer perform_on_painted_stack(struct call *call);

_Noreturn void fail(const char *what);

#endif
