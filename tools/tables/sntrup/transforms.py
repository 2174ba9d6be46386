"""The matrices of the vector backends' transforms.

A transform of m cosets evaluates blocks of 16 coefficients at the 6 m points c w^k, where w has
order 6. Blocks whose numbers agree modulo 6 form a class, and each class has a matrix of its own.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from tools.tables.c_source import array, define
from tools.tables.sntrup.parameters import Parameters

BLOCK = 16
CLASSES = range(6)
UNIT = 3 * BLOCK  # The coefficients of a factor, for each coset.
OVERREAD = 8  # NEON loads a whole vector of weights.

Matrix = list[list[int]]


def inverse(matrix: Matrix, q: int) -> Matrix:
    """Gauss-Jordan. No leading minor of a Vandermonde matrix is 0, so no rows are exchanged."""
    size = len(matrix)
    rows = [row + [int(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        scale = pow(rows[i][i], -1, q)
        pivot = [value * scale % q for value in rows[i]]
        rows = [[(a - row[i] * b) % q for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]


def transposed(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix, strict=True)]


def cube_root_of_one(ring: Parameters) -> int:
    return next(w for w in range(2, ring.q) if pow(w, 3, ring.q) == 1)


def leaders(ring: Parameters, cosets: int) -> list[int]:
    """One c from each coset: 1 if it is alone, and otherwise pairs of c and 1 / c."""
    by_sixth_power: dict[int, int] = {}
    for c in range(1, ring.q):
        if pow(c, 12, ring.q) != 1:
            for each in (c, pow(c, -1, ring.q)):
                by_sixth_power.setdefault(pow(each, 6, ring.q), each)
    return list(by_sixth_power.values())[:cosets] if cosets > 1 else [1]


@dataclass(frozen=True)
class Transform:
    ring: Parameters
    cosets: int

    def powers(self, first: int, count: int, sign: int) -> Matrix:
        """For each coset, its leader raised to the numbers of `count` blocks of one class."""
        exponents = [sign * (first + 6 * t) for t in range(count)]
        q = self.ring.q
        return [[pow(c, e, q) for e in exponents] for c in leaders(self.ring, self.cosets)]

    def scaled(self, matrix: Matrix, scale: int) -> Matrix:
        return [[self.ring.centred(scale * value) for value in row] for row in matrix]

    @cached_property
    def matrices(self) -> dict[str, list[Matrix]]:
        m, q = self.cosets, self.ring.q
        sixth = pow(6, -1, q)

        def solved(matrix: Matrix) -> Matrix:
            return self.scaled(inverse(matrix, q), sixth)

        return {
            "evaluate": [self.scaled(self.powers(r, m // 2, 1), 2**16) for r in CLASSES],
            "interpolate": [solved(self.powers(r, m, 1)) for r in CLASSES],
            "decompose": [transposed(solved(self.powers(r, m, -1))) for r in CLASSES],
            "upper_half": [
                self.scaled(transposed(self.powers(3 * m + r, m // 2, -1)), 1) for r in CLASSES
            ],
        }

    def folded_tables(self) -> Iterator[str]:
        """In `decompose`, the row of 1 / c is a multiple of that of c, backwards.

        For each such pair of rows: the first's symmetric and antisymmetric halves, and the ratio.
        """
        q, half = self.ring.q, self.cosets // 2
        weights: list[int] = []
        ratios: list[int] = []
        for matrix in self.matrices["decompose"]:
            for row, partner in zip(matrix[::2], matrix[1::2], strict=True):
                ratio = partner[0] * pow(row[-1], -1, q)
                if self.scaled([row[::-1]], ratio) != [partner]:
                    raise ValueError("the cosets are not in reciprocal pairs")
                parts = [[row[j] + sign * row[~j] for j in range(half)] for sign in (1, -1)]
                weights += chain(*self.scaled(parts, pow(2, -1, q)))
                ratios += with_companion(self.ring, ratio)
        yield array("int16_t", "folded_weights", weights + [0] * OVERREAD)
        yield array("int16_t", "folded_ratios", ratios)

    def tables(self) -> Iterator[str]:
        for name, matrices in self.matrices.items():
            weights = [value for matrix in matrices for row in matrix for value in row]
            yield array("int16_t", f"{name}_{self.cosets}", weights + [0] * OVERREAD)

    def initialiser(self) -> str:
        return f"{{{self.cosets}, {', '.join(f'{n}_{self.cosets}' for n in self.matrices)}}}"


def with_companion(ring: Parameters, value: int) -> tuple[int, int]:
    value = ring.centred(value)
    return value, (value * 2**15 + ring.half) // ring.q


def points(ring: Parameters, cosets: int) -> Iterator[int]:
    """In the order in which the DFT of length 6 leaves them."""
    w = cube_root_of_one(ring)
    for c in leaders(ring, cosets):
        for sign in (1, -1):
            for k in range(3):
                yield from with_companion(ring, sign * c * w**k)


def transform_tables(ring: Parameters) -> Iterator[str]:
    cosets = -(-ring.p // UNIT)
    transforms = [Transform(ring, m) for m in (2, 4, 8, cosets)]
    yield define(
        COSETS=cosets,
        Q_INVERSE_16=(pow(ring.q, -1, 2**16) + 2**15) % 2**16 - 2**15,
        RECIPROCAL_43=ring.reciprocal(43),
    )
    yield array("int16_t", "cube_root", with_companion(ring, cube_root_of_one(ring)))
    yield array("int16_t", "two_to_the_48", with_companion(ring, 2**48))
    yield array("int16_t", "lone_points", points(ring, 1))
    yield array("int16_t", "paired_points", points(ring, cosets))
    yield from transforms[-1].folded_tables()
    for transform in transforms:
        yield from transform.tables()
    yield "static const struct transform transforms[] = {\n    {1, NULL, NULL, NULL, NULL},\n"
    yield from (f"    {transform.initialiser()},\n" for transform in transforms)
    yield "};\n"
