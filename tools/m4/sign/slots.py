"""ExpandA's rejection, and the product with the slots that it keeps."""

from __future__ import annotations

from tools.m4.sign.modular import Arithmetic, Value
from tools.m4.thumb import Assembly
from tools.tables.ring import Ring

SHAKE128_RATE = 168
LINEAR_GROUP = 4


def keep_uniform(code: Assembly, name: str, ring: Ring) -> None:
    """Eight candidates at a time, from six words."""
    bits = ring.q.bit_length()
    words = ["r5", "r6", "r7", "r8", "r9", "r10"]
    with code.function(f"{name}_keep_uniform", saves=("r4", *words, "lr")):
        code.constant("r3", ring.q - 1)
        code("mov.w lr, r0", f"add.w r12, r1, #{SHAKE128_RATE}")
        loop = code.loop()
        code(f"ldmia.w r1!, {{{', '.join(words)}}}")
        for index, start in (divmod(24 * i, 32) for i in range(8)):
            if start + bits <= 32:
                code(f"ubfx r2, {words[index]}, #{start}, #{bits}")
            else:
                code(f"lsr.w r2, {words[index]}, #{start}")
                code(f"bfi r2, {words[index + 1]}, #{32 - start}, #{start + bits - 32}")
            # IT is free after a 16-bit instruction.
            code("sub.w r4, r2, #1", "cmp r4, r3", "it lo", "strlo.w r2, [r0], #4")
        code("cmp.w r1, r12", f"bne.w {loop}")
        code("sub.w r0, r0, lr", "lsr.w r0, r0, #2")


def multiply(code: Assembly, name: str, ring: Ring, bound: int) -> int:
    """Returns the bound of the products. r0 is f_hat, r1 a_hat, r2 `first` and r3 `count`."""
    cubic = ring.slot_degree == 3
    math = Arithmetic(code, ring.q, range(3, 12))
    with code.function(f"{name}_multiply_slots"):
        math.load_modulus()
        code("add.w r0, r0, r2, lsl #2")
        if cubic:
            code.constant("r4", pow(3, -1, 2**32))  # Three divides `first`.
            code("mul r2, r2, r4")
            code.address("r4", f"{name}_cubic_roots")
            code("add.w r2, r4, r2, lsl #2", "add.w r3, r0, r3, lsl #2", "vmov s0, r3")
        else:
            code("add.w r2, r0, r3, lsl #2")
        loop = code.loop()
        group = 3 if cubic else LINEAR_GROUP
        a = [math.load(f"[r1, #{4 * i}]", ring.q) for i in range(1, group)]
        a.insert(0, math.load(f"[r1], #{4 * group}", ring.q))
        f = [math.load(f"[r0, #{4 * i}]", bound) for i in range(group)]
        products = (multiply_cubics if cubic else multiply_linears)(math, f, a)
        code(*(["vmov r3, s0", "cmp.w r0, r3"] if cubic else ["cmp.w r0, r2"]), f"bne.w {loop}")
    if cubic:
        roots = map(ring.root, ring.factors(ring.radices))
        code.table(f"{name}_cubic_roots", (ring.centred(root << 32) for root in roots))
    return max(each.bound for each in products)


def multiply_linears(math: Arithmetic, f: list[Value], a: list[Value]) -> list[Value]:
    products = []
    for x, y in zip(f, a, strict=True):
        products.append(math.times(x, y, x, y))
        math.store(products[-1], "[r0], #4")
    return products


def multiply_cubics(math: Arithmetic, f: list[Value], a: list[Value]) -> list[Value]:
    """From the top coefficient down. Each wraps one more of f around, times the factor's root."""
    products = []
    for k in 2, 1, 0:
        if k < 2:
            root = math.load("[r2]" if k else "[r2], #4", math.q // 2)
            f[k + 1] = math.times(f[k + 1], root, f[k + 1], root)
        products.append(
            math.product(a[0], f[k]).plus(a[1], f[k - 1]).plus(a[2], f[k - 2]).reduced()
        )
        math.store(products[-1], f"[r0, #{4 * k}]" if k else "[r0], #12")
    return products
