"""The proofs behind NTRU+'s tables refuse what does not hold."""

import pytest

from tools.tables.ntruplus import bounds, files
from tools.tables.ntruplus.splits import Q


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FIELD_BOUND", 2**15),  # A sum would overflow.
        ("NTT_BOUND", 4 * Q),  # The NTT can exceed it.
        ("NTT_BOUND", 7 * Q),  # A sum of products would overflow.
        ("PRODUCT_BOUND", Q),
        ("Q_RECIPROCAL", 19400),
        ("THIRD", 21800),
    ],
)
def test_a_false_claim_stops_the_generator(monkeypatch, name, value):
    monkeypatch.setattr(bounds, name, value)
    with pytest.raises(ArithmeticError):
        list(files())
