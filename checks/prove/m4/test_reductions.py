"""Each reduction is needed: without it, its kernel's proof fails.

Montgomery's are not tried, nor Plantard's with a twiddle. Each is part of a multiplication, whose
result is not even congruent without it.
"""

from __future__ import annotations

import re
from contextlib import suppress

import pytest

from checks.prove.m4.halves import Machine
from checks.prove.m4.kernels import PROVED, prove
from checks.prove.m4.reductions import UNIT, Quotient, Turn
from checks.prove.m4.sets import SETS, Set
from checks.prove.m4.values import Range, Unproved, Value


def reductions(chosen: Set, kernel: str, text: str | None, dropped: int = 0) -> set[int]:
    """The lines at which they end. The one at `dropped` gives its operand back."""
    lines: set[int] = set()

    class Dropping(Machine):
        def reduced(self, operand: Range, result: Range) -> Range:
            lines.add(self.line)
            return Range(operand.least, operand.most) if self.line == dropped else result

        def remainder(self, estimate: Quotient) -> Range:
            return self.reduced(estimate.source, super().remainder(estimate))

        def residue(self, turn: Turn, q: Value, rounding: int, sign: int, result: Range) -> Range:
            result = super().residue(turn, q, rounding, sign, result)
            (operand, factor), *others = turn.terms.items()
            twiddle = (factor * self.modulus + UNIT // 2) // UNIT % self.modulus
            return self.reduced(operand, result) if twiddle == 1 and not others else result

    prove(chosen, kernel, text, Dropping)
    return lines


def needless(chosen: Set, kernel: str, text: str | None = None) -> list[str]:
    found = []
    for line in sorted(reductions(chosen, kernel, text)):
        with suppress(Unproved):
            reductions(chosen, kernel, text, line)
            found.append(f"{chosen.path}:{line}")
    return found


@pytest.mark.thorough
@pytest.mark.parametrize(("chosen", "kernel"), PROVED, ids=str)
def test_every_reduction_is_needed(chosen: Set, kernel: str) -> None:
    assert not needless(chosen, kernel)


def test_a_needless_reduction_is_found_beside_a_needed_one() -> None:
    chosen = SETS["sign1"]
    store = re.compile(r"    str\.w (r\d+), ").search(chosen.text, chosen.text.index("    mls "))
    assert store
    before, x = chosen.text[: store.start()], store[1]
    text = f"{before}asr r1, {x}, #23\nmls {x}, r1, r12, {x}\n{chosen.text[store.start() :]}"
    assert len(reductions(chosen, "from_slots", text)) == 2
    assert needless(chosen, "from_slots", text) == [f"{chosen.path}:{len(before.splitlines()) + 2}"]
