"""The NTT and its inverse, in passes that each do several layers between a load and a store.

The inverse of a twiddle is, but for a root of unity, that of the block as far from the other end.
Reversing a butterfly's inputs makes up for that root. So both directions can read one table.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import prod

from tools.m4.ntruplus.bits import TRITS_AT_ONCE, digits_of_trits
from tools.m4.ntruplus.modular import HALF_Q, INT16_MAX, ROUNDING, Field, Pair, Word, twiddle
from tools.m4.registers import Routine, Value
from tools.m4.thumb import PREFIX
from tools.tables.ntruplus.splits import Q, Splits, centred

# The layers of each pass, by the number of slots. Layer 0 is the split in two halves.
FORWARD = {192: [range(1, 4), range(4, 7)], 288: [range(1, 2), range(2, 4), range(4, 7)]}
INVERSE = {192: [range(4, 7), range(2, 4)], 288: [range(4, 7), range(2, 4)]}
MAX_SCALE = 3

Lane = Pair | Word
Lazy = Callable[[], Lane]  # A value that is loaded when it is first needed.


@dataclass(frozen=True)
class Pass:
    """A column is the values of a block that its layers mix, a `stride` apart."""

    splits: Splits
    layers: range

    @cached_property
    def radices(self) -> list[int]:
        return [self.splits.radices[layer] for layer in self.layers]

    @property
    def blocks(self) -> int:
        return prod(self.splits.radices[: self.layers[0]])

    @property
    def height(self) -> int:
        return prod(self.radices)

    @property
    def stride(self) -> int:
        return self.splits.ring.n // self.blocks // self.height

    @property
    def table(self) -> str:
        return f"ntruplus{self.splits.ring.n}_layers_{self.layers[0]}_to_{self.layers[-1]}"

    def rows(self) -> Iterator[int]:
        """For each block, the twiddles of its first layer and then those of each part in turn."""

        def tree(layer: int, block: int) -> Iterator[int]:
            if layer in self.layers:
                yield from layers[layer][block]
                radix = self.splits.radices[layer]
                for part in range(radix):
                    yield from tree(layer + 1, radix * block + part)

        layers = {layer: self.splits.twiddles(layer) for layer in self.layers}
        for block in range(self.blocks):
            yield from map(twiddle, tree(self.layers[0], block))


def passes(splits: Splits, plans: dict[int, list[range]]) -> list[Pass]:
    return [Pass(splits, layers) for layers in plans[len(splits.slot_roots)]]


def parts(items: Sequence[Value] | Sequence[Lazy], number: int) -> list[slice]:
    size = len(items) // number
    return [slice(size * i, size * (i + 1)) for i in range(number)]


class Butterflies:
    """Over pairs of neighbours, or over single values where the stride is odd."""

    def __init__(self, body: Routine, splits: Splits) -> None:
        self.body, self.field = body, Field(body, busy=True)
        self.omega = body.constant(twiddle(splits.omega))

    def load(self, pointer: Value, index: int, bound: int, lanes: int) -> Lane:
        if lanes == 1:
            return Word(self.body.load("ldrsh", pointer, 2 * index), bound)
        return Pair(self.body.load("ldr", pointer, 2 * index), bound)

    def store(self, a: Lane, pointer: Value, index: int) -> int:
        assert a.bound <= INT16_MAX, "a half can overflow"
        self.body.store("str" if isinstance(a, Pair) else "strh", a.value, pointer, 2 * index)
        return a.bound

    def add(self, a: Lane, b: Lane, name: str = "add") -> Lane:
        name = f"u{name}16" if isinstance(a, Pair) else name
        return type(a)(self.body(name, a.value, b.value), a.bound + b.bound)

    def sub(self, a: Lane, b: Lane) -> Lane:
        return self.add(a, b, "sub")

    def times(self, a: Lane, w: Value) -> Lane:
        if isinstance(a, Pair):
            return self.field.pairs_times([(a, w)])
        return self.field.word_times(a, w)

    def mix(self, values: Sequence[Lane]) -> list[Lane]:
        """The transform of two or three values, with no twiddles."""
        if len(values) == 2:
            return [self.add(values[0], values[1]), self.sub(values[0], values[1])]
        a, b, c = values
        turned = self.times(self.sub(b, c), self.omega)
        second = self.add(self.sub(a, c), turned)
        first = self.add(self.add(a, c), b)
        return [first, second, self.sub(self.sub(a, b), turned)]

    def split(self, values: Sequence[Lane], twiddles: Sequence[Value]) -> Sequence[Lane]:
        a, *rest = values
        if len(rest) == 1 and isinstance(a, Word) and isinstance(rest[0], Word):
            return self.field.word_butterfly(a, rest[0], twiddles[0])
        return self.mix([a, *map(self.times, rest, twiddles)])

    def join(self, values: Sequence[Lane], twiddles: Sequence[Value]) -> list[Lane]:
        total, *rest = self.mix(values[::-1])
        return [total, *map(self.times, rest, twiddles)]


class Transform(Butterflies):
    """Depth first, so that few values are live at a time. `bound` is that of what is in memory."""

    def __init__(self, body: Routine, splits: Splits, bound: int) -> None:
        super().__init__(body, splits)
        self.values, self.bound = body.arguments[0], bound

    def forward(
        self, column: Sequence[Lazy], radices: Sequence[int], row: Sequence[Value]
    ) -> Iterator[Lane]:
        if not radices:
            yield column[0]()
            return
        radix, step = radices[0], len(column) // radices[0]
        own, rest = row[: radix - 1], row[radix - 1 :]
        done = [self.split([get() for get in column[i::step]], own) for i in range(step)]
        for results, part in zip(zip(*done, strict=True), parts(rest, radix), strict=True):
            yield from self.forward([partial(same, a) for a in results], radices[1:], rest[part])

    def inverse(
        self, column: Sequence[Lazy], radices: Sequence[int], row: Sequence[Value]
    ) -> Iterator[tuple[int, Lane]]:
        """Each result with its place, from the row of the block at the other end."""
        if not radices:
            yield 0, column[0]()
            return
        radix, step = radices[0], len(column) // radices[0]
        own, rest = row[: radix - 1], row[radix - 1 :]
        mirrored = zip(parts(column, radix), reversed(parts(rest, radix)), strict=True)
        done = [dict(self.inverse(column[at], radices[1:], rest[part])) for at, part in mirrored]
        for i in reversed(range(step)):
            yield from zip(
                range(i, len(column), step), self.join([d[i] for d in done], own), strict=True
            )

    def run(
        self,
        plan: Pass,
        backwards: bool,
        work: Callable[[list[Lazy], list[Value]], Iterator[tuple[int, Lane]]],
    ) -> None:
        body, n, words = self.body, plan.splits.ring.n, plan.height - 1
        lanes = 2 - plan.stride % 2
        bounds: list[int] = []

        def do_column(first: int) -> None:
            places = range(first, plan.height * plan.stride, plan.stride)
            column: list[Lazy] = [
                partial(self.load, self.values, at, self.bound, lanes) for at in places
            ]
            bounds.extend(self.store(a, self.values, places[i]) for i, a in work(column, row))

        body.comment(f"Layers {plan.layers[0]} to {plan.layers[-1]}, from at most {self.bound}")
        with body.scope():
            table = body.address(PREFIX + plan.table, 4 * words * plan.blocks * backwards)
            walked = 2 * plan.stride
            with body.loop(plan.blocks, {self.values: 2 * n // plan.blocks - walked}, walked):
                row = body.park_next(table, words, backwards)
                with body.loop(plan.stride // lanes, {self.values: 2 * lanes}):
                    do_column(0)
            body.plus(self.values, -2 * n, into=self.values)
        self.bound = max(bounds)


def same(a: Lane) -> Lane:
    return a


def split_trits(body: Routine, splits: Splits) -> int:
    """Layer 0, on two lanes of one integer. Adding q keeps each from borrowing from the other."""
    out, trits, scale, constant = body.arguments
    n, root = splits.ring.n, splits.sixth_root
    reach = MAX_SCALE * (1 + max(abs(root), abs(1 - root)))
    assert reach < Q
    body.comment("Layer 0")
    with body.scope():
        constant = body.park(constant)
        body.release(body.arguments[3])
        roots = [body("mul", scale, body.constant(root), into=body.fixed())]
        roots.append(body("sub", scale, roots[0], into=body.fixed()))
        offset = body("sub", body.constant(Q), scale)  # A digit is its trit plus 1.
        offset = body("orr", offset, offset, "lsl #16", into=body.fixed())
        mask = body.constant(0x30003, fixed=True)
        with body.loop(n // 2 // TRITS_AT_ONCE, {out: 2 * TRITS_AT_ONCE, trits: 2}):
            lows, highs = digits_of_trits(body, trits, n, [0, n // 2], mask)
            for i in reversed(range(TRITS_AT_ONCE // 2)):
                low = body("mla", lows[i](), scale, offset)
                high = body("sub", highs[i](), "#0x10001")
                for half in 1, 0:
                    body.store("str", body("mla", high, roots[half], low), out, n * half + 4 * i)
        body.plus(out, -n, into=out)
        for at in 0, n:
            body.store("strh", body("add", body.load("ldrh", out, at), constant), out, at)
    for argument in body.arguments[1:]:
        body.release(argument)
    return Q + reach + 1


def forward(body: Routine, splits: Splits) -> int:
    """ntt_of_trits. Returns the bound on its results."""
    transform = Transform(body, splits, split_trits(body, splits))
    for plan in passes(splits, FORWARD):
        transform.run(plan, False, partial(forward_column, transform, plan))
    return transform.bound


def forward_column(
    transform: Transform, plan: Pass, column: list[Lazy], row: list[Value]
) -> Iterator[tuple[int, Lane]]:
    return enumerate(transform.forward(column, plan.radices, row))


def last_twiddles(splits: Splits) -> list[int]:
    """For each third, what takes the two halves to a low coefficient and to a high one."""
    first, second = ([1, *row] for row in reversed(splits.twiddles(1)))
    total, difference = splits.scale, splits.scale * splits.unmix
    weights = (total - difference, total + difference), (2 * difference, -2 * difference)
    return [
        twiddle(centred(w))
        for x, y in zip(first, second, strict=True)
        for of_x, of_y in weights
        for w in (x * of_x, y * of_y)
    ]


def inverse(body: Routine, splits: Splits, bound: int) -> None:
    """intt_lifted. A pass reduces those of its results whose sum the next one could not hold."""
    transform, plans = Transform(body, splits, bound), passes(splits, INVERSE)
    one = body.constant(twiddle(1))

    def inverse_column(
        plan: Pass, limit: int, column: list[Lazy], row: list[Value]
    ) -> Iterator[tuple[int, Lane]]:
        for place, a in transform.inverse(column, plan.radices, row):
            yield place, a if a.bound <= limit else transform.times(a, one)

    for plan, terms in zip(plans, [*(each.height for each in plans[1:]), 3], strict=True):
        transform.run(plan, True, partial(inverse_column, plan, INT16_MAX // terms))

    n, values = splits.ring.n, transform.values
    body.comment(f"Layers 0 to 1, from at most {transform.bound}")
    lift = body.constant(ROUNDING + (HALF_Q << 16), fixed=True)
    row = body.park_next(body.address(f"{PREFIX}ntruplus{n}_last_layers"), 12)
    with body.loop(n // 12, {values: 4}):
        column = [transform.load(values, i * n // 6, transform.bound, 2) for i in range(6)]
        halves = [transform.mix(half[::-1]) for half in (column[:3], column[3:])]
        for third in reversed(range(3)):
            pairs = [Pair(half[third].value, half[third].bound) for half in halves]
            for high in 1, 0:
                weights = row[4 * third + 2 * high :][:2]
                result = transform.field.pairs_times([*zip(pairs, weights, strict=True)], lift)
                transform.store(result, values, (3 * high + third) * n // 6)
