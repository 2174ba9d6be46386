"""The table generator's proofs can fail."""

import pytest

from tools.tables.sntrup import bounds, radices
from tools.tables.sntrup.parameters import SETS, Parameters

RING = SETS[-1]


@pytest.mark.parametrize(
    ("proof", "claim"),
    [
        (lambda: bounds.centre(Parameters(761, 4567), 2**16), "is exact"),
        (lambda: bounds.centre_scalar(SETS[0], 2**25), "fits 32 bits"),
        (lambda: radices.divisor(RING.q, 2**31), "fit 32 bits"),
        (lambda: radices.shed(2**30), "at most two bytes"),
    ],
)
def test_a_proof_fails_past_its_limit(proof, claim):
    with pytest.raises(OverflowError, match=claim):
        proof()
