"""The tables of NTRU: each split as C, and each set's list of splits with its loss proved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod

from tools.tables.c_source import define, include
from tools.tables.ntru.splits import KARATSUBA_2, KARATSUBA_3, SPLITS, TOOM_3, TOOM_4, TOOM_5, Split
from tools.tables.ntru.straight_line import statements

LEAF = 16
MAPS = ("evaluate", "prepare", "combine")


@dataclass(frozen=True)
class Product:
    """The splits of one product, outermost first. The last has a product in each lane."""

    splits: tuple[Split, ...]

    @property
    def size(self) -> int:
        return LEAF * prod(split.blocks for split in self.splits)

    @property
    def rows(self) -> int:
        return prod(split.products for split in self.splits[:-1])

    @property
    def span(self) -> int:
        """The vectors that one group of rows prepares."""
        return LEAF * (max(self.splits[-1].starts) + 2)

    def fits(self, other: Product) -> bool:
        alike = (self.size, self.splits[-1].blocks) == (other.size, other.splits[-1].blocks)
        return alike and self.rows <= other.rows and self.span <= other.span

    def plan(self, name: str, n: int, bits: int) -> str:
        """As C, if it is right modulo 2^bits for n coefficients."""
        loss = sum(split.loss for split in self.splits)
        if self.size < n or loss + bits > 16:
            raise ValueError(f"{self.size} coefficients of {16 - loss} bits are too few for {n}")
        *outer, inner = (f"&{split.name}" for split in self.splits)
        three = ", ".join([*outer, "&no_split"][:3])
        return f"static const struct plan {name} = {{{{{three}}}, {inner}}};\n"


# For each n: the bits of q, and the product modulo q.
SETS = {
    509: (11, Product((TOOM_4, KARATSUBA_2, KARATSUBA_2, KARATSUBA_2))),
    677: (11, Product((TOOM_5, TOOM_3, TOOM_3))),
    821: (12, Product((TOOM_3, TOOM_3, TOOM_3, KARATSUBA_2))),
    701: (13, Product((TOOM_5, KARATSUBA_3, KARATSUBA_3))),
}
# Where two ternary polynomials have a quicker product, since they need fewer bits.
TERNARY = {701: SETS[677][1]}


def split_code(split: Split) -> str:
    kept = sum((sum(map(bool, row)) == 1) << p for p, row in enumerate(split.evaluate))
    overlapping = sum((at - 1 in split.starts) << p for p, at in enumerate(split.starts))
    fields = ", ".join(map(str, [split.blocks, split.products, split.loss, kept, overlapping]))
    starts = ", ".join(map(str, split.starts))
    text = f"\nstatic const struct split {split.name} = {{{fields}, {{{starts}}}}};\n"
    for step in MAPS:
        # The point 3 has no opposite, and hides what the other points share with theirs.
        root = 3 if split == TOOM_5 and step == "prepare" else None
        body = "".join(f"    {line}\n" for line in statements(getattr(split, step), root))
        text += f"INLINE void {split.name}_{step}(vec16 out[], const vec16 in[]) {{\n{body}}}\n"
    return text


def splits_header() -> str:
    entries = " ".join(f"SPLIT({split.name})" for split in SPLITS)
    text = include("vector/ntru/split.h") + f"#define EACH_SPLIT(SPLIT) {entries}\n"
    return text + "".join(map(split_code, SPLITS))


def plans_header() -> str:
    text = include("schemes/ntru/params.h", "schemes/ntru/tables/splits.h")
    for n, (log_q, full) in SETS.items():
        ternary_bits = (2 * n).bit_length()  # The sums lie within n of 0.
        text += f"#if N == {n} && LOG_Q == {log_q}\n"
        text += full.plan("plan_mod_q", n, max(log_q, ternary_bits))
        text += define(PADDED=full.size, PRODUCT_ROWS=full.rows, PREPARED_SPAN=full.span)
        text += define(INNER_BLOCKS=full.splits[-1].blocks)
        if ternary := TERNARY.get(n):
            if not ternary.fits(full):
                raise ValueError(f"the ternary product for {n} does not fit the other's memory")
            text += ternary.plan("plan_ternary", n, ternary_bits) + define(HAS_TERNARY_PLAN=1)
        text += "#endif\n"
    return text


def files() -> Iterator[tuple[str, str]]:
    yield "schemes/ntru/tables/splits.h", splits_header()
    yield "schemes/ntru/tables/plans.h", plans_header()
