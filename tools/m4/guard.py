"""What ends a call that handles a secret: wiping the stack, and clearing the registers."""

from __future__ import annotations

from collections.abc import Iterator

from tools.m4.thumb import Assembly


def clear_scratch_registers(code: Assembly) -> None:
    """All that a callee need not preserve but r0, lr and the flags."""
    code(*(f"mov.w {register}, #0" for register in ("r1", "r2", "r3", "r12")))
    code(*(f"vmov s{i}, s{i + 1}, r1, r2" for i in range(0, 16, 2)))


def wipe_stack(code: Assembly) -> None:
    """It pushes zeros, so it writes nothing below sp, and an interrupt finds no secret to save."""
    with code.function("wipe_stack", saves=()):
        clear_scratch_registers(code)
        code("mov.w r12, sp", ".cfi_def_cfa_register r12")
        for size, push in (64, "vpush {s0-s15}"), (8, "push.w {r1, r2}"):
            test = code.new_label("test")
            code(f"b.w {test}")
            loop = code.loop()
            code(push)
            code.place(test)
            code(f"subs.w r0, r0, #{size}", f"bhs.w {loop}")
            if size == 64:
                code("add.w r0, r0, #64 + 7")
        code("mov.w sp, r12", ".cfi_def_cfa_register sp")


def files() -> Iterator[tuple[str, str]]:
    code = Assembly("common/guard.h and dead_frames.h. The core has no timing mode to set.")
    with code.function("enter_secret_call", saves=()):
        code("movs r0, #0")
    with code.function("leave_secret_call", saves=()):
        code("mov.w r0, r1")
        clear_scratch_registers(code)
        code("msr APSR_nzcvqg, r1")
    wipe_stack(code)
    yield "m4/guard.S", str(code)
