"""The NTT and its inverse, in passes that each do several layers between a load and a store."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tools.m4.ntruplus.bits import TRITS_AT_ONCE, digits_of_trits
from tools.m4.ntruplus.butterflies import Butterflies, Lane
from tools.m4.ntruplus.modular import (
    HALF_Q,
    INT16_MAX,
    ROUNDING,
    Pair,
    twiddle,
)
from tools.m4.ntruplus.passes import FORWARD, INVERSE, Pass, passes
from tools.m4.registers import Routine, Value
from tools.m4.thumb import PREFIX
from tools.tables.ntruplus.splits import Q, Splits

MAX_SCALE = 3
ROOM = INT16_MAX  # For the sums of a pass of the inverse.

Lazy = Callable[[], Lane]  # A value that is loaded when it is first needed.


def parts(items: Sequence[Value] | Sequence[Lazy], number: int) -> list[slice]:
    size = len(items) // number
    return [slice(size * i, size * (i + 1)) for i in range(number)]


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
        work: Callable[[list[Lazy], list[Value]], Iterator[tuple[int, Lane]]],
        backwards: bool = False,
    ) -> None:
        """Does the `work` on each column. Only the tables are ever read `backwards`."""
        body, n = self.body, plan.splits.ring.n
        lanes = 2 - plan.stride % 2
        places = range(0, plan.height * plan.stride, plan.stride)
        column: list[Lazy] = [
            partial(self.load, self.values, at, self.bound, lanes) for at in places
        ]
        body.comment(f"Layers {plan.layers[0]} to {plan.layers[-1]}, from at most {self.bound}")
        with body.scope():
            tables = {
                body.address(PREFIX + each.table, 4 * each.words * backwards): each.words
                // plan.blocks
                for each in plan.tables
            }
            walked = 2 * plan.stride
            with body.loop(plan.blocks, {self.values: 2 * n // plan.blocks - walked}, walked):
                row = [
                    w for at, words in tables.items() for w in body.park_next(at, words, backwards)
                ]
                with body.loop(plan.stride // lanes, {self.values: 2 * lanes}):
                    bounds = [self.store(a, self.values, places[i]) for i, a in work(column, row)]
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

    def work(plan: Pass, column: list[Lazy], row: list[Value]) -> Iterator[tuple[int, Lane]]:
        return enumerate(transform.forward(column, plan.radices, row))

    for plan in passes(splits, FORWARD):
        transform.run(plan, partial(work, plan))
    return transform.bound


def inverse(body: Routine, splits: Splits, bound: int) -> None:
    """intt_lifted. A pass reduces those of its results whose sum the next one could not hold."""
    transform, plans = Transform(body, splits, bound), passes(splits, INVERSE)
    one = body.constant(twiddle(1))

    def work(
        plan: Pass, limit: int, column: list[Lazy], row: list[Value]
    ) -> Iterator[tuple[int, Lane]]:
        for place, a in transform.inverse(column, plan.radices, row):
            yield place, a if a.bound <= limit else transform.times(a, one)

    for plan, terms in zip(plans, [*(each.height for each in plans[1:]), 3], strict=True):
        transform.run(plan, partial(work, plan, ROOM // terms), backwards=True)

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
