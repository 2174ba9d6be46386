"""Turns a matrix into C statements that share what its rows have in common."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import gcd, lcm

from tools.tables.ntru.splits import LANE, Matrix, in_lane

Sum = dict[str, Fraction]  # A coefficient for each variable.


def joined(parts: list[tuple[bool, str]]) -> str:
    ordered = sorted(parts, key=lambda part: part[0])
    return " ".join(f"{'-' if minus else '+'} {term}" for minus, term in ordered).removeprefix("+ ")


def expression(terms: Sum) -> str:
    """Terms of one magnitude share a multiplication."""
    groups: dict[int, list[tuple[bool, str]]] = {}
    for name, coefficient in terms.items():
        if value := in_lane(coefficient):
            groups.setdefault(abs(value), []).append((value < 0, name))
    parts = groups.pop(1, [])
    for factor, group in groups.items():
        negative = all(minus for minus, _ in group)
        inner = joined([(minus != negative, name) for minus, name in group])
        parts.append((negative, f"({inner}) * {factor}" if group[1:] else f"{inner} * {factor}"))
    return joined(parts)


def cost(text: str) -> int:
    """A multiplication that is no shift costs as much as two other operations."""
    factors = map(int, re.findall(r"\* (\d+)", text))
    return len(re.findall(r"[-+] ", text)) + sum(1 + (each.bit_count() > 1) for each in factors)


def as_calls(text: str) -> str:
    """An expression of sums and constant multiples, as operations on 16-bit lanes."""

    def call(node: ast.expr) -> str:
        match node:
            case ast.BinOp(left, ast.Mult(), factor):
                return f"scaled({call(left)}, {ast.unparse(factor)})"
            case ast.BinOp(left, operator, right):
                name = "vec16_add" if isinstance(operator, ast.Add) else "vec16_sub"
                return f"{name}({call(left)}, {call(right)})"
            case ast.UnaryOp(_, operand):
                return f"vec16_sub(vec16_splat(0), {call(operand)})"
        return ast.unparse(node).lower()

    return call(ast.parse(text.upper(), mode="eval").body)  # In lower case, `in` is a keyword.


def content(terms: Sum) -> Fraction:
    """What to divide by to get whole numbers with no common factor."""
    values = terms.values()
    return Fraction(gcd(*(c.numerator for c in values)), lcm(*(c.denominator for c in values)))


def pairs_in(terms: Sum) -> Iterator[tuple[str, str, Fraction]]:
    """Each a + ratio b of which the sum holds a multiple, where the ratio is whole."""
    for pair in combinations(sorted(terms), 2):
        a, b = sorted(pair, key=lambda name: abs(terms[name]))
        if (terms[b] / terms[a]).denominator == 1:
            yield a, b, terms[b] / terms[a]


def share_pairs(rows: list[Sum], known: dict[str, Sum]) -> None:
    """Names the commonest pair of terms, and puts it in their place, while one is in two rows."""
    while counts := Counter(pair for row in rows for pair in pairs_in(row)):
        a, b, ratio = best = max(counts, key=lambda pair: (counts[pair], -abs(pair[2])))
        if counts[best] < 2:
            return
        name = f"s{len(known)}"
        known[name] = {a: Fraction(1), b: ratio}
        for row in (row for row in rows if best in pairs_in(row)):
            row[name] = row.pop(a)
            del row[b]


def expanded(terms: Sum, known: dict[str, Sum]) -> Sum:
    total: Sum = {}
    for name, c in terms.items():
        for part, d in (expanded(known[name], known) if name in known else {name: 1}).items():
            total[part] = total.get(part, Fraction(0)) + c * d
    return total


def ways_to_write(row: Sum, known: dict[str, Sum]) -> Iterator[str]:
    yield expression(row)
    scale = content(row)
    yield f"({expression({name: c / scale for name, c in row.items()})}) * {in_lane(scale) % LANE}"
    for name, times in product(known, map(Fraction, (1, -1, 2, -2))):
        rest = expanded({**row, name: row.get(name, 0) - times}, known)
        yield expression({**rest, name: times})


def statements(matrix: Matrix, root: int | None = None) -> Iterator[str]:
    """From the array `in` to the array `out`. Rows that X - root divides share that factor."""
    known: dict[str, Sum] = {}
    rows = [{f"in[{j}]": c for j, c in enumerate(row) if c} for row in matrix]
    for i, row in enumerate(matrix):
        if root and not sum(c * root**j for j, c in enumerate(row)):
            quotient = (
                sum(c * root**k for k, c in enumerate(row[j + 1 :])) for j in range(len(row) - 1)
            )
            rows[i] = {f"s{j}": Fraction(c) for j, c in enumerate(quotient) if c}
    for j in range(len(matrix[0]) - 1 if root else 0):
        known[f"s{j}"] = {f"in[{j + 1}]": Fraction(1), f"in[{j}]": Fraction(-(root or 0))}
    share_pairs(rows, known)
    for name, terms in known.items():
        yield f"const vec16 {name} = settled({as_calls(expression(terms))});"
    for i in sorted(range(len(rows)), key=lambda i: cost(expression(rows[i]))):
        yield f"out[{i}] = {as_calls(min(ways_to_write(rows[i], known), key=cost))};"
        known[f"out[{i}]"] = rows[i]
