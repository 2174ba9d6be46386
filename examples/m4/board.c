#include "board.h"

#include <string.h>

// Semihosting's operations, its modes of opening, and its reason for an exit with a status.
enum {
    OPEN = 0x01,
    CLOSE = 0x02,
    WRITE = 0x05,
    READ = 0x06,
    EXIT = 0x20,
    FOR_READING = 1,
    FOR_WRITING = 5,
    APPLICATION_EXIT = 0x20026
};

extern uint8_t bss_start[], bss_end[], stack_top[];
static int from_host, to_host;

static int semihost(int operation, uintptr_t a, uintptr_t b, uintptr_t c) {
    const uintptr_t arguments[] = {a, b, c};
    register int r0 __asm__("r0") = operation;
    register const uintptr_t *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

static int open_on_host(const char *name, int mode) {
    return semihost(OPEN, (uintptr_t)name, mode, strlen(name));
}

static void stop(int status) {
    semihost(EXIT, APPLICATION_EXIT, status, 0);
}

// Returns 0 once all have gone. Each READ or WRITE tells how many it left.
static int transfer(int operation, int file, const void *bytes, size_t size) {
    for (size_t left = size, before; left;) {
        before = left;
        left = semihost(operation, file, (uintptr_t)bytes + size - left, left);
        if (left >= before)
            return -1;
    }
    return 0;
}

void board_receive(void *bytes, size_t size) {
    if (transfer(READ, from_host, bytes, size))
        stop(0);
}

void board_send(const void *bytes, size_t size) {
    if (transfer(WRITE, to_host, bytes, size))
        stop(0);
}

int board_random(void *context, uint8_t *bytes, size_t size) {
    (void)context;
    const int file = open_on_host("/dev/urandom", FOR_READING);
    const int status = transfer(READ, file, bytes, size);
    semihost(CLOSE, file, 0, 0);
    return status;
}

int main(void);

void reset(void) {
    *(volatile uint32_t *)0xe000ed88 |= 0xf << 20; // CPACR: the library uses the FPU's registers.
    __asm__ volatile("dsb\nisb" : : : "memory");
    memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
    from_host = open_on_host(":tt", FOR_READING);
    to_host = open_on_host(":tt", FOR_WRITING);
    stop(main());
}

static void fault(void) {
    stop(3);
}

__attribute__((used, section(".vectors"))) static const struct {
    void *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};
