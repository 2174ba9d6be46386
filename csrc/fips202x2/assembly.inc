// What an AArch64 assembly file must spell differently for Mach-O and for ELF.
// The instructions of later architectures are written as hints, which older CPUs pass over.
// clang-format off
#include "fips202x2/frame_pointer.h"

#ifdef __APPLE__

#define LOCAL(name) L##name
#define PAGE(symbol) symbol@PAGE
#define PAGE_OFFSET(symbol) symbol@PAGEOFF

.macro CODE_OF name
    .text
.endm

.macro CONSTANTS_OF name
    .const
.endm

.macro HIDDEN_SYMBOL name
    .globl _\name
    .private_extern _\name
_\name:
.endm

.macro END_FUNCTION name
    .cfi_endproc
.endm

#else

#define LOCAL(name) .L##name
#define PAGE(symbol) symbol
#define PAGE_OFFSET(symbol) :lo12:symbol

// In sections of their own, which --gc-sections can drop.
.macro CODE_OF name
    .section .text.\name, "ax", %progbits
.endm

.macro CONSTANTS_OF name
    .section .rodata.\name, "a", %progbits
.endm

.macro HIDDEN_SYMBOL name
    .globl \name
    .hidden \name
    .type \name, %function
\name:
.endm

.macro END_FUNCTION name
    .cfi_endproc
    .size \name, . - \name
.endm

// One object without this would make the whole stack executable.
.section .note.GNU-stack, "", %progbits

// Likewise, a library keeps only the protections that each of its objects claims.
.section .note.gnu.property, "a"
    .p2align 3
    .long 4, 16, 5 // The sizes of the name and of the property; NT_GNU_PROPERTY_TYPE_0.
    .asciz "GNU"
    .long 0xc0000000, 4 // GNU_PROPERTY_AARCH64_FEATURE_1_AND, and its size.
#ifdef __ARM_FEATURE_PAC_DEFAULT
    .long 7, 0 // BTI, signed return addresses, and the guarded control stack.
#else
    .long 5, 0
#endif

#endif

.macro BEGIN_FUNCTION name
    CODE_OF \name
    .p2align 6
    HIDDEN_SYMBOL \name
    .cfi_startproc
    hint #34 // bti c
.endm

// Where the compiler signs the return addresses that it saves, so do we.
.macro SIGN_RETURN_ADDRESS
#ifdef __ARM_FEATURE_PAC_DEFAULT
    hint #25 // paciasp
    .cfi_escape 0x2d // DW_CFA_AARCH64_negate_ra_state
#endif
.endm

.macro CHECK_RETURN_ADDRESS
#ifdef __ARM_FEATURE_PAC_DEFAULT
    hint #29 // autiasp
    .cfi_escape 0x2d
#endif
.endm
