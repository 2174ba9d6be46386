"""ExpandA's rejection, and the product with the slots that it keeps."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tools.m4.sign.modular import Arithmetic, Q, Value
from tools.m4.thumb import Assembly, listed
from tools.tables.ring import Ring

SHAKE128_RATE = 168
LINEAR_GROUP = 4
WORDS = [f"r{i}" for i in range(6, 12)]


@contextmanager
def candidates(code: Assembly, q: int) -> Iterator[Iterator[None]]:
    """A loop over the block at r1, which moves r0 on. It yields with each of 8 candidates in r2.

    Then r0 is the number of words that it moved.
    """
    bits = q.bit_length()

    def each() -> Iterator[None]:
        for index, start in (divmod(24 * i, 32) for i in range(8)):
            if start + bits <= 32:
                code(f"ubfx r2, {WORDS[index]}, #{start}, #{bits}")
            else:
                code(f"lsr.w r2, {WORDS[index]}, #{start}")
                code(f"bfi r2, {WORDS[index + 1]}, #{32 - start}, #{start + bits - 32}")
            yield

    code("vmov s0, r0", f"add.w r5, r1, #{SHAKE128_RATE}")
    loop = code.loop()
    code(f"ldmia.w r1!, {listed(WORDS)}")
    yield each()
    code("cmp.w r1, r5", f"bne.w {loop}")
    code("vmov r1, s0", "sub.w r0, r0, r1", "lsr.w r0, r0, #2")


def keep_uniform(code: Assembly, name: str, ring: Ring) -> None:
    with code.function(f"{name}_keep_uniform"):
        code.constant("r3", ring.q - 1)
        with candidates(code, ring.q) as each:
            for _ in each:  # IT is free after a 16-bit instruction.
                code("sub.w r4, r2, #1", "cmp r4, r3", "it lo", "strlo.w r2, [r0], #4")


def multiply_by_block(code: Assembly, name: str, ring: Ring, bound: int) -> None:
    with code.function(f"{name}_multiply_by_block"):
        Arithmetic(code, ring.q, ()).load_modulus()
        code("ldr.w r4, [r0]")
        with candidates(code, ring.q) as each:
            for _ in each:
                skip = code.new_label("skip")
                code(f"cmp r2, {Q}", f"bhs.n {skip}", f"cbz r2, {skip}")
                math = Arithmetic(code, ring.q, [3])
                a, f = Value("r2", ring.q), Value("r4", bound)
                product = math.times(a, f, a, f)
                assert product.register != f.register
                # A store is free after a load, so the next slot comes early.
                code(f"ldr {f}, [r0, #4]", f"str.w {product}, [r0], #4")
                code.place(skip)


def multiply(code: Assembly, name: str, ring: Ring, bound: int) -> None:
    """r0 is f_hat, r1 a_hat, r2 `first` and r3 `count`."""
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
        (multiply_cubics if cubic else multiply_linears)(math, f, a)
        code(*(["vmov r3, s0", "cmp.w r0, r3"] if cubic else ["cmp.w r0, r2"]), f"bne.w {loop}")
    if cubic:
        roots = map(ring.root, ring.factors(ring.radices))
        code.table(f"{name}_cubic_roots", (ring.centred(root << 32) for root in roots))


def multiply_linears(math: Arithmetic, f: list[Value], a: list[Value]) -> None:
    for x, y in zip(f, a, strict=True):
        math.store(math.times(x, y, x, y), "[r0], #4")


def multiply_cubics(math: Arithmetic, f: list[Value], a: list[Value]) -> None:
    """From the top coefficient down. Each wraps one more of f around, times the factor's root."""
    for k in 2, 1, 0:
        total = math.product(a[0], f[k]).plus(a[1], f[k - 1]).plus(a[2], f[k - 2])
        product = total.reduced()
        if k:
            root = math.load("[r2]" if k == 2 else "[r2], #4", math.q // 2)
            math.store(product, f"[r0, #{4 * k}]")
            f[k] = math.times(f[k], root, f[k], root)
    math.store(product, "[r0], #12")
