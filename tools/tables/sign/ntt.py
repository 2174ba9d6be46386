"""Twiddles for each backend, and the plan of layers that the vector backends share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import prod

from tools.tables.c_source import array, define, include
from tools.tables.ring import Ring, radices_of
from tools.tables.sign.growth import Growth

DIRECTIONS = (("forward", False), ("inverse", True))


def stage_names(names: list[str]) -> str:
    lines = "".join(f'    "{name}",\n' for name in names)
    table = f"static const char *const ntt_stage_names[] = {{\n{lines}}};\n"
    return define(NTT_STAGES=len(names)) + table


def ring_constants(ring: Ring) -> str:
    q_inverse = (pow(ring.q, -1, 2**32) + 2**31) % 2**32 - 2**31
    chosen = f"#define SET_SIGN{ring.name.upper()}\n" + include("schemes/sign/kernels.h")
    check = f'static_assert(N == {ring.n} && Q == {ring.q}, "these tables are for this set");\n'
    return chosen + check + define(Q_INVERSE=f"({q_inverse})", SLOT_DEGREE=ring.slot_degree)


def ref_tables(ring: Ring) -> str:
    def table(name: str, values: Iterable[int]) -> str:
        return array("int32_t", name, (ring.centred(value << 32) for value in values))

    radices = ring.radices
    blocks = [prod(radices[:layer]) for layer in range(len(radices))]
    shapes = [(r, b, ring.n // (b * r)) for r, b in zip(radices, blocks, strict=True)]
    reducing = 5  # Leaves the last five layers a growth of 32, and the others at most 72.
    parts = [
        ring_constants(ring),
        Growth(ring, reducing).prove(),
        define(REDUCING_STAGE=reducing, A_WORDS=ring.n),
        stage_names(
            ["first split"] + [f"radix {r}, length {length}" for r, _, length in shapes[1:]]
        ),
        "struct layer { uint16_t radix, blocks, length; };\n",
        array("struct layer", "layers", ("{%d,%d,%d}" % shape for shape in shapes)),  # noqa: UP031
        table("cube_root", [ring.root(ring.order // 3)]),
        table("inverse_scale", [ring.inverse_scale]),
    ]
    for name, inverse in DIRECTIONS:
        layers = (ring.twiddles(radices, layer, inverse) for layer in range(len(radices)))
        parts.append(table(f"{name}_twiddles", chain(*chain(*layers))))
    if ring.slot_degree == 3:
        parts.append(table("cubic_roots", map(ring.root, ring.factors(radices))))
    return "".join(parts)


@dataclass(frozen=True)
class VectorUnit:
    lanes: int
    # Barrett's quotient for a w is the high part of a * round(w 2^quotient_bits / q).
    quotient_bits: int
    # For each set, how many vectors each merged pass holds: as many as the registers allow.
    widths: dict[str, tuple[int, ...]]


VECTOR_UNITS = {
    "neon": VectorUnit(4, 31, {"1": (8, 12), "3": (16, 8), "5p": (8, 8, 8), "5": (16, 12)}),
    "avx2": VectorUnit(8, 32, {"1": (8, 6), "3": (8, 8), "5p": (8, 8, 4), "5": (4, 4, 6)}),
}


class VectorPlan:
    """The layers as csrc/vector/sign/ntt.h runs them: merged passes, then the pass within vectors.

    A position is the index that a value would have in a plain in-place NTT with these radices.
    """

    def __init__(self, ring: Ring, unit: VectorUnit) -> None:
        self.ring, self.unit = ring, unit
        self.widths = unit.widths[ring.name]
        self.planes = 1 if ring.n % 3 else 3
        self.factor_degree = 2 if ring.n % 3 else 3  # Where times_a stops.
        self.merged = [radix for width in self.widths for radix in radices_of(width)]
        self.leaf = radices_of(unit.lanes * self.planes // ring.slot_degree)
        self.radices = self.merged + self.leaf
        if sorted(self.radices) != ring.radices:
            raise ValueError(f"passes of {self.widths} do not fit set {ring.name}")

    def barrett(self, values: Iterable[int]) -> list[int]:
        """The multipliers, then their quotients."""
        q, centred = self.ring.q, [self.ring.centred(value) for value in values]
        return centred + [((w << self.unit.quotient_bits) + q // 2) // q for w in centred]

    def passes(self) -> Iterator[tuple[int, range]]:
        """The width and layers of each merged pass."""
        first = 0
        for width in self.widths:
            layers = range(first, first + len(radices_of(width)))
            yield width, layers
            first = layers.stop

    def plain_twiddles(self, layer: int, inverse: bool) -> list[list[int]]:
        """As the ring has them, but without the scale."""
        table = self.ring.twiddles(self.radices, layer, inverse)
        if inverse and layer == 0:
            return [[table[0][0] * pow(self.ring.inverse_scale, -1, self.ring.q)]]
        return table

    def scaling_twiddles(self) -> Iterator[int]:
        """Those of the inverse's last pass, times the scale."""
        _, layers = next(self.passes())
        for layer in layers:
            for twiddle in chain(*self.plain_twiddles(layer, inverse=True)):
                yield from self.barrett([twiddle * self.ring.inverse_scale])

    def merged_twiddles(self, inverse: bool) -> Iterator[int]:
        """For each pass and each block that enters it, width - 1 twiddles, layer by layer."""
        for _, layers in self.passes():
            blocks = prod(self.radices[: layers.start])
            tables = [self.plain_twiddles(layer, inverse) for layer in layers]
            for block in range(blocks):
                for table in tables:
                    each = len(table) // blocks
                    for twiddle in chain(*table[block * each : (block + 1) * each]):
                        yield from self.barrett([twiddle])

    def leaf_steps(self) -> Iterator[list[tuple[list[int], list[int]]]]:
        """For each pair of leaves, the positions in their first planes after each exchange."""
        lanes, size = self.unit.lanes, self.unit.lanes * self.planes
        for start in range(0, self.ring.n, 2 * size):
            a = list(range(start, start + size, self.planes))
            b = [position + size for position in a]
            steps = []
            for run in (lanes >> level for level in range(1, lanes.bit_length())):
                a, b = (
                    [b[i - run] if i & run else a[i] for i in range(lanes)],
                    [b[i] if i & run else a[i + run] for i in range(lanes)],
                )
                steps.append((a, b))
            yield steps

    def leaf_twiddles(self, inverse: bool) -> Iterator[int]:
        layers = range(len(self.merged), len(self.radices))
        tables = [self.ring.twiddles(self.radices, layer, inverse) for layer in layers]

        def per_lane(table: list[list[int]], positions: list[int]) -> Iterator[int]:
            lanes = [table[position * len(table) // self.ring.n] for position in positions]
            for twiddles in zip(*lanes, strict=True):
                yield from self.barrett(twiddles)

        for steps in self.leaf_steps():
            for table, (a, _) in zip(tables, steps, strict=False):
                yield from per_lane(table, a)
            if self.leaf[-1] == 3:
                for positions in steps[-1]:
                    yield from per_lane(tables[-1], positions)

    def factor_groups(self) -> list[list[int]]:
        """For each run of factor_degree vectors, the position of each lane's factor."""
        leaves = [positions for steps in self.leaf_steps() for positions in steps[-1]]
        return leaves[:: self.factor_degree // self.planes]

    def factor_exponents(self, radices: list[int]) -> list[int]:
        whole = self.ring.slot_degree == self.factor_degree
        return self.ring.factors(radices if whole else radices[:-1])

    def factor_sources(self) -> list[int]:
        """For each factor in memory, the index of its first slot in the specification's order.

        The pattern repeats, so this is only its first period.
        """
        degree, ours = self.factor_degree, self.factor_exponents(self.radices)
        theirs = {e: index for index, e in enumerate(self.factor_exponents(self.ring.radices))}
        sources = [theirs[ours[at // degree]] * degree for at in chain(*self.factor_groups())]
        for period in range(2 * self.unit.lanes, len(sources), self.unit.lanes):
            shifted = [each + period * degree for each in sources[:-period]]
            if len(sources) % period == 0 and sources[period:] == shifted:
                return sources[:period]
        raise ValueError(f"the slots of set {self.ring.name} have no period")

    def factor_roots(self) -> Iterator[int]:
        degree, exponents = self.factor_degree, self.factor_exponents(self.radices)
        for positions in self.factor_groups():
            yield from self.barrett(self.ring.root(exponents[p // degree]) for p in positions)

    def stage_names(self) -> list[str]:
        def spell(radices: list[int]) -> str:
            return "radix " + "x".join(map(str, radices))

        first, *middle = (radices_of(width) for width in self.widths)
        return [
            f"first split, {spell(first[1:])}",
            *map(spell, middle),
            f"{'stride 3' if self.planes == 3 else 'within vectors'}, {spell(self.leaf)}",
        ]


def vector_tables(ring: Ring, unit: VectorUnit) -> str:
    plan = VectorPlan(ring, unit)
    first, second, third = (*plan.widths, 1)[:3]
    parts = [
        ring_constants(ring),
        define(FACTOR_DEGREE=plan.factor_degree, A_WORDS=2 * ring.n - ring.n // plan.factor_degree),
        define(FIRST_WIDTH=first, SECOND_WIDTH=second, THIRD_WIDTH=third),
        stage_names(plan.stage_names()),
        array("int32_t", "cube_root", plan.barrett([ring.root(ring.order // 3)])),
        array("int32_t", "inverse_scale", plan.barrett([ring.inverse_scale])),
        array("int32_t", "scaling_twiddles", plan.scaling_twiddles()),
        array("uint8_t", "factor_sources", plan.factor_sources()),
        array("int32_t", "factor_roots", plan.factor_roots()),
    ]
    for name, inverse in DIRECTIONS:
        parts.append(array("int32_t", f"{name}_twiddles", plan.merged_twiddles(inverse)))
        parts.append(array("int32_t", f"{name}_leaf_twiddles", plan.leaf_twiddles(inverse)))
    return "".join(parts)
