// A timer's interrupt that spoils the stack below sp, and every register that a handler may use.
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define HARD_FAULT 3
#define SYSTICK 15

extern uint8_t stack_top[];
volatile uint32_t interrupts_of_calls;

static void on_tick(void) {
    volatile uint32_t junk[64];
    for (int i = 0; i < 64; i++)
        junk[i] = 0xdeadbeef;
    __asm__ volatile("vldmia %0, {s0-s15}" : : "r"(junk) : "memory");
    // Only the library's calls go this deep.
    interrupts_of_calls += (uintptr_t)stack_top - (uintptr_t)junk > 1500;
}

void start_interrupts(void) {
    static _Alignas(256) uint32_t vectors[16];
    vectors[HARD_FAULT] = REGISTER(REGISTER(0xe000ed08) + 4 * HARD_FAULT);
    vectors[SYSTICK] = (uint32_t)on_tick;
    __asm__ volatile("" : : "r"(vectors) : "memory");
    REGISTER(0xe000ed08) = (uint32_t)vectors; // VTOR
    REGISTER(0xe000e014) = 2500;              // SysTick's period,
    REGISTER(0xe000e010) = 7;                 // on the core's clock, with its interrupt.
}
