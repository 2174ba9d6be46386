/* QEMU's mps2-an386. The last 8 KiB of flash are left for the vendor's public key. */
MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 248K
    key (r)    : ORIGIN = 0x0003e000, LENGTH = 8K
    ram (rw)   : ORIGIN = 0x20000000, LENGTH = 256K
}

ENTRY(reset)
vendor_key = ORIGIN(key);
stack_top = ORIGIN(ram) + LENGTH(ram);

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
    .data : { *(.data*) } > ram
    .bss : { bss_start = .; *(.bss*) bss_end = .; } > ram
}

ASSERT(SIZEOF(.data) == 0, "reset() copies no .data")
