// Reads requests and writes replies until the input ends.
#include "driver.h"
#include "nccsign.h"

#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

// The buffers' contents follow.
struct request {
    char name[24];
    uint32_t set;
    int32_t number;
    uint32_t on_painted_stack;
    uint32_t sizes[MAX_BUFFERS], is_secret[MAX_BUFFERS];
};

// The buffers' contents follow, and then the stack's.
struct reply {
    int32_t result;
    uint32_t valgrind_errors, stack_size;
    uint32_t secret_bytes[MAX_BUFFERS];
};

void fail(const char *what) {
    fprintf(stderr, "driver: %s\n", what);
    exit(2);
}

static void receive(struct buffer buffer) {
    if (fread(buffer.at, 1, buffer.size, stdin) != buffer.size)
        fail("the request is cut short");
}

static void send(struct buffer buffer) {
    (void)VALGRIND_MAKE_MEM_DEFINED(buffer.at, buffer.size);
    if (buffer.size && fwrite(buffer.at, buffer.size, 1, stdout) != 1)
        fail("cannot reply");
}

static uint32_t count_secret_bytes(struct buffer buffer) {
    static uint8_t undefined_bits[1 << 16];
    uint32_t count = 0;
    if (buffer.size <= sizeof undefined_bits &&
        VALGRIND_GET_VBITS(buffer.at, undefined_bits, buffer.size) == 1)
        for (size_t i = 0; i < buffer.size; i++)
            count += undefined_bits[i] != 0;
    return count;
}

static void serve(const struct request *request, struct call *call) {
    for (size_t i = 0; i < MAX_BUFFERS; i++) {
        resize(&call->buffers[i], request->sizes[i]);
        receive(call->buffers[i]);
        if (request->is_secret[i])
            (void)VALGRIND_MAKE_MEM_UNDEFINED(call->buffers[i].at, request->sizes[i]);
    }

    struct buffer stack = {0};
    const unsigned earlier_errors = VALGRIND_COUNT_ERRORS;
    if (request->on_painted_stack)
        stack = perform_on_painted_stack(call);
    else
        perform(call);
    (void)VALGRIND_CHECK_VALUE_IS_DEFINED(call->result); // Python branches on it.

    struct reply reply = {
        .result = call->result,
        .valgrind_errors = VALGRIND_COUNT_ERRORS - earlier_errors,
        .stack_size = (uint32_t)stack.size,
    };
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        reply.secret_bytes[i] = count_secret_bytes(call->buffers[i]);
    send((struct buffer){&reply, sizeof reply});
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        send(call->buffers[i]);
    send(stack);
    fflush(stdout);
}

int main(void) {
    static struct request request;
    static struct call call = {.name = request.name};
    while (fread(&request, sizeof request, 1, stdin) == 1) {
        call.set = request.set;
        call.number = request.number;
        resize(&call.private_key, nccsign_key_memory(call.set, NCCSIGN_PRIVATE));
        resize(&call.public_key, nccsign_key_memory(call.set, NCCSIGN_PUBLIC));
        serve(&request, &call);
    }
    return 0;
}
