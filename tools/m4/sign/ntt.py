"""The NTT and its inverse, in passes that each hold 4, 8 or 9 values in registers.

A block's twiddles wait in the FPU's registers. The factor X^k - g^-e is as far from the end of its
layer as X^k - g^e is from the start, so the inverse finds its twiddles in that mirror block's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from math import prod

from tools.m4.sign.modular import Arithmetic, Value
from tools.m4.thumb import Assembly, listed
from tools.tables.ring import Ring, radices_of

# The FPU's registers, by number. A block's own twiddles start at OWN.
OWN, MIRROR, SCALING, NINTHS = 0, 4, 7, 8
ROOT, OWN_TABLE, MIRROR_TABLE, BLOCK_END, END = 10, 11, 12, 13, 14
THIRDS = 2, 1, 3  # Where a pass of nine has the twiddle of each third, after the block's at 0.
LARGEST_OFFSET = 4095


class Transform:
    def __init__(self, code: Assembly, name: str, ring: Ring, widths: Sequence[int]) -> None:
        assert [radix for width in widths for radix in radices_of(width)] == ring.radices
        self.code, self.name, self.ring = code, name, ring
        self.passes = [Pass(self, widths[:i], width) for i, width in enumerate(widths)]
        for each in self.passes:
            code.table(each.table, map(self.montgomery, each.twiddles()))

    def montgomery(self, value: int) -> int:
        return self.ring.centred(value << 32)

    def forward(self, bound: int) -> int:
        """Writes the function, and returns the bound of its result."""
        with self.code.function(f"{self.name}_to_slots"):
            self.begin()
            for each in self.passes:
                bound = each.write(each.forward, bound, headroom=1, inverse=False)
        return bound

    def inverse(self, bound: int) -> None:
        with self.code.function(f"{self.name}_from_slots"):
            self.begin()
            growths = [1, *(each.width for each in self.passes)]
            for each, growth in reversed(list(zip(self.passes, growths, strict=False))):
                bound = each.write(each.inverse, bound, headroom=growth, inverse=True)

    def begin(self) -> None:
        """r0 starts each pass at the polynomial's end, where the one before leaves it."""
        Arithmetic(self.code, self.ring.q, ()).load_modulus()
        self.code(f"add.w r0, r0, #{4 * self.ring.n}", f"vmov s{END}, r0")


class Pass:
    """The layers that split each block into `width` parts."""

    def __init__(self, transform: Transform, earlier: Sequence[int], width: int) -> None:
        self.transform, self.width, self.blocks = transform, width, prod(earlier)
        self.code, self.ring = transform.code, transform.ring
        self.table = f"{transform.name}_twiddles_{len(earlier)}"
        self.first_layer = len(radices_of(self.blocks))
        self.columns = self.ring.n // self.blocks // width
        # A last pass of four would have most of the twiddles. It derives two in three instead.
        self.derives = width == 4 and self.columns == 1
        self.words = 2 if width == 9 else 1 if self.derives else width - 1
        self.math = Arithmetic(self.code, self.ring.q, range(1 + self.derives, 12))
        # A pass of four has room in the core for what the others keep in the FPU.
        in_core = [OWN, ROOT, END] if self.derives else [OWN + 2, OWN + 1, OWN, BLOCK_END]
        self.in_core = {k: self.math.pin(self.ring.q // 2) for k in in_core if width == 4}
        self.derived: dict[int, int] = {}  # The bounds of twiddles that are products.

    def park(self, number: int, register: str) -> None:
        if number in self.in_core:
            self.code(f"mov.w {self.in_core[number]}, {register}")
        else:
            self.code(f"vmov s{number}, {register}")

    def parked(self, number: int) -> Value:
        """With the bound of a twiddle."""
        if number in self.in_core:
            return self.in_core[number]
        value = self.math.new(self.derived.get(number, self.ring.q // 2))
        self.code(f"vmov {value}, s{number}")
        return value

    # ---- Twiddles

    def twiddles(self) -> Iterator[int]:
        """For each block, layer by layer."""
        layers = [self.layer(self.first_layer + i) for i in range(len(radices_of(self.width)))]
        if self.derives:
            yield from layers[1][::2]
            return
        if self.width == 9:  # It derives those of the outer thirds from the middle one's.
            yield from chain(*zip(layers[0], layers[1][1::3], strict=True))
            return
        for block in range(self.blocks):
            for layer in layers:
                each = len(layer) // self.blocks
                yield from layer[block * each : (block + 1) * each]

    def layer(self, layer: int) -> list[int]:
        """Radix 3 takes half its middle factor's root. The mirror's is half that root's inverse."""
        ring = self.ring
        if ring.radices[layer] == 2:
            return [w for (w,) in ring.twiddles(ring.radices, layer, inverse=False)]
        middles = ring.factors(ring.radices[: layer + 1])[1::3]
        return [ring.root(e) * pow(2, -1, ring.q) for e in middles]

    def times_parked(self, value: Value, number: int) -> Value:
        factor = self.parked(number)
        return self.math.times(value, factor, value, factor)

    def twiddle(self, index: int) -> Value:
        """Of a radix-2 layer: index 0 splits the block, 1 and 2 its halves, and so on."""
        if not self.derives:
            return self.parked(OWN + index)
        w = self.parked(OWN)
        if index == 0:
            return self.math.times(w, w, w)
        return w if index == 1 else self.times_parked(w, ROOT)

    def scale(self, x: list[Value], indices: Sequence[int], w: Value) -> None:
        for i in indices:
            x[i] = self.math.times(x[i], w, x[i], *[w] * (i == indices[-1]))

    # ---- Butterflies

    def splits(self) -> Iterator[tuple[int, int, range, range]]:
        """For radix 2: the index of each twiddle and of its mirror's, and the two halves."""
        for parts in (2**layer for layer in range(self.width.bit_length() - 1)):
            half = self.width // parts // 2
            for part, start in enumerate(range(0, self.width, 2 * half)):
                halves = range(start, start + half), range(start + half, start + 2 * half)
                yield parts - 1 + part, 2 * parts - 2 - part, *halves

    @staticmethod
    def triples() -> Iterator[tuple[int, int, slice]]:
        """The same for radix 3."""
        yield from ((OWN, MIRROR, slice(i, 9, 3)) for i in range(3))
        for i in range(3):
            yield OWN + THIRDS[i], MIRROR + THIRDS[2 - i], slice(3 * i, 3 * i + 3)

    def forward(self, x: list[Value]) -> None:
        if self.width == 9:
            for own, mirror, three in self.triples():
                x[three] = self.split_in_three(x[three], own, mirror)
            return
        for index, _, lower, upper in self.splits():
            first = (self.blocks, index) == (1, 0)
            if not first:
                self.scale(x, upper, self.twiddle(index))
            split = self.split_trinomial if first else self.math.sum_and_difference
            for i, j in zip(lower, upper, strict=True):
                x[i], x[j] = split(x[i], x[j])

    def inverse(self, x: list[Value]) -> None:
        if self.width == 9:
            for own, mirror, three in reversed(list(self.triples())):
                x[three] = self.join_three(x[three], own, mirror)
            return
        for index, mirror, lower, upper in reversed(list(self.splits())):
            last = (self.blocks, index) == (1, 0)
            for i, j in zip(lower, upper, strict=True):
                # The mirror's twiddle is minus the inverse, so the difference is turned around.
                join = self.join_trinomial if last else self.math.sum_and_difference
                x[i], x[j] = join(x[j], x[i])
            if not last:
                self.scale(x, upper, self.twiddle(mirror))

    def split_in_three(self, x: list[Value], own: int, mirror: int) -> list[Value]:
        """Each remainder over its factor's root w, which leaves x0 / w + x1 + w x2.

        A product of slots keeps such a scale, and join_three removes it.
        """
        math = self.math
        low, high = self.times_parked(x[0], mirror), self.times_parked(x[2], own)
        total, difference = math.sum_and_difference(high, low)
        turned = self.times_parked(difference, ROOT)
        middle = math.combine("add", x[1], total, doubled=True)
        rest = math.combine("sub", x[1], total, x[1], total)
        last, first = math.sum_and_difference(rest, turned)
        return [first, middle, last]

    def join_three(self, y: list[Value], own: int, mirror: int) -> list[Value]:
        """Three times what split_in_three took."""
        math = self.math
        rest, turned = math.sum_and_difference(y[2], y[0])
        difference = self.times_parked(turned, ROOT)
        middle = math.combine("add", y[1], rest)
        total = math.combine("rsb", rest, y[1], rest, y[1], doubled=True)
        low, high = math.sum_and_difference(total, difference)
        return [self.times_parked(low, own), middle, self.times_parked(high, mirror)]

    def split_trinomial(self, a: Value, b: Value) -> tuple[Value, Value]:
        """X^n - X^(n/2) + 1 = (X^(n/2) - w)(X^(n/2) - (1 - w))"""
        math = self.math
        total = math.combine("add", a, b)
        t = self.times_parked(b, OWN)
        return math.combine("add", a, t, a), math.combine("sub", total, t, total, t)

    def join_trinomial(self, b: Value, a: Value) -> tuple[Value, Value]:
        """Its constants also undo the growth of every layer, and the slots' product's 2^-32."""
        math = self.math
        difference = math.combine("sub", a, b)
        factor = self.parked(SCALING)
        low = math.product(a, factor, a, factor)
        factor = self.parked(SCALING + 1)
        return low.plus(b, factor, b, factor).reduced(), self.times_parked(difference, SCALING + 2)

    # ---- Loops

    def park_constants(self, inverse: bool) -> None:
        def park(number: int, value: int) -> None:
            self.code.constant("r1", self.transform.montgomery(value))
            self.park(number, "r1")

        ring = self.ring
        if self.width == 9:
            park(ROOT, 2 * ring.root(ring.order // 3) + 1)  # The square root of -3.
            for i, power in enumerate((8, 1)):
                park(NINTHS + i, ring.root(power * ring.order // 9))
        elif self.derives:
            park(ROOT, ring.root(ring.order // 4))
            self.park(END, "r0")
        elif inverse and self.blocks == 1:
            [[high]] = ring.twiddles(ring.radices, 0, inverse=True)
            for i, value in enumerate((ring.inverse_scale - high, ring.inverse_scale + high)):
                park(SCALING + i, value)
            park(SCALING + 2, 2 * high)

    def write(
        self, butterflies: Callable[[list[Value]], None], bound: int, headroom: int, inverse: bool
    ) -> int:
        """Returns the bound of its results, which may grow `headroom` times and not overflow."""
        code = self.code
        code.comment(f"{self.blocks} x {self.width} x {self.columns} values, each within {bound}")
        self.park_constants(inverse)
        block = self.begin_blocks(inverse)
        column = code.loop("column")
        x = [self.math.load(address, bound) for address in self.addresses(loading=True)][::-1]
        butterflies(x)
        x = [self.math.reduced(each) if each.bound * headroom >= 2**31 else each for each in x]
        for each, address in zip(x[::-1], self.addresses(loading=False), strict=True):
            self.math.store(each, address)
        if self.columns > 1:
            self.repeat(column, BLOCK_END)
        if self.blocks == 1:
            code(f"vmov r0, s{END}")
        else:
            if self.columns > 1:
                code(f"addw r0, r0, #{4 * self.columns * (self.width - 1)}")
            self.repeat(block, END)
        return max(each.bound for each in x)

    def begin_blocks(self, inverse: bool) -> str:
        """Starts their loop, whose label it returns, with the loads of a block's twiddles."""
        code, size = self.code, 4 * self.words * self.blocks
        both = self.width == 9
        tables = [(OWN_TABLE, "ia", OWN)] * (both or not inverse)
        tables += [(MIRROR_TABLE, "db", MIRROR if both else OWN)] * (both or inverse)
        for pointer, way, _ in tables:
            code.address("r1", self.table)
            if way == "db":
                code(f"{'addw' if size <= LARGEST_OFFSET else 'add.w'} r1, r1, #{size}")
            code(f"vmov s{pointer}, r1")
        code(f"sub.w r0, r0, #{4 * self.ring.n}")

        block = code.loop("block")
        if self.derives:  # It leaves r1 to the pointer.
            code(f"ldr.w {self.in_core[OWN]}, {'[r1, #-4]!' if inverse else '[r1], #4'}")
            return block
        code(*(f"vmov r{1 + i}, s{pointer}" for i, (pointer, _, _) in enumerate(tables)))
        if self.columns > 1:
            code(f"addw r3, r0, #{4 * self.columns}")
            self.park(BLOCK_END, "r3")
        for i, (pointer, way, first) in enumerate(tables):
            numbers = range(first, first + self.words)
            if self.in_core:
                code(f"ldm{way}.w r1!, {listed(str(self.in_core[k]) for k in numbers)}")
            else:
                code(f"vldm{way} r{1 + i}!, {listed(f's{k}' for k in numbers)}")
            code(f"vmov s{pointer}, r{1 + i}")
        if both:
            self.derive_outer_thirds()
        return block

    def derive_outer_thirds(self) -> None:
        math, starts = self.math, (OWN, MIRROR)
        middles = [self.parked(start + THIRDS[1]) for start in starts]
        for i, third in enumerate(THIRDS[::2]):
            ninth = self.parked(NINTHS + i)
            for start, middle in zip(starts, middles, strict=True):
                twiddle = math.times(middle, ninth)
                self.park(start + third, str(twiddle))
                self.derived[start + third] = twiddle.bound
                math.release(twiddle)
            math.release(ninth)
        math.release(*middles)

    def repeat(self, label: str, until: int) -> None:
        end = self.parked(until)
        self.code(f"cmp.w r0, {end}", f"bne.w {label}")
        self.math.release(end)

    def addresses(self, loading: bool) -> Iterator[str]:
        """Of a column's values, from the last. The store of the first moves r0 on."""
        offsets = [4 * self.columns * i for i in reversed(range(1, self.width))]
        if far := [offset for offset in offsets if offset > LARGEST_OFFSET]:
            base = self.math.new()
            self.code(f"add.w {base}, r0, #{LARGEST_OFFSET + 1}")
            yield from (f"[{base}, #{offset - LARGEST_OFFSET - 1}]" for offset in far)
            self.math.release(base)
        yield from (f"[r0, #{offset}]" for offset in offsets[len(far) :])
        yield "[r0]" if loading else f"[r0], #{4 if self.columns > 1 else 4 * self.width}"
