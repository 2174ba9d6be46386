"""The proof, that it leaves nothing out, and that its rules are true of the real operations."""

from __future__ import annotations

import re
from functools import cache

import pytest

import build_ffi
from checks.prove.bounds import program
from checks.prove.bounds.program import BUILDS, SCHEMES, Site, builds_of, read
from tools import contracts
from tools.schemes import FIRST_SETS, SETS

pytestmark = pytest.mark.xdist_group("bounds")  # So that each run is made once.
NAMED = {
    f"{SETS[each.set_name].folder}-{each.set_name}-{each.target.backend}": each for each in BUILDS
}

# These have no range of their own. Their rules ask the real operation where each lane goes.
MOVES_LANES = re.compile(
    "load|store|exchange|interleave|transpose|shift_down|first_lane|arrange|as_vec|keep_"
    "|pack|_bits|vec64|largest"
)

# The inputs and outputs that scalar code writes, of which the proof sees only values.
FROM_SCALAR_CODE = {
    "ntru": {"correlation a", "pack_3 a"},
    "ntruplus": set(),
    "sign": {
        "prepare_secret s",
        "prepare_challenge positions",
    },
    "sntrup": {
        "prepare a",
        "multiply out",
        "invert_mod_q out",
        "scale_and_add a",
        "force_short r",
        "pack_small a",
        "split_pairs upper",
    },
}

proof = cache(program.run)


def sites_of(scheme: str) -> list[Site]:
    return [site for build in builds_of(scheme) for site in proof(build)]


def kernels_of(scheme: str) -> list[contracts.Prototype]:
    return contracts.prototypes(read(program.contracts_of(scheme)))


@pytest.mark.parametrize("name", NAMED)
def test_no_lane_overflows_and_every_contract_holds(name: str) -> None:
    assert proof(NAMED[name])


@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_operation_and_every_call_of_a_kernel_is_reached(scheme: str) -> None:
    assert not program.unreached(sites_of(scheme))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_clause_is_reached(scheme: str) -> None:
    header = program.contracts_of(scheme)
    reached = {site.line for site in sites_of(scheme) if site.file == header}
    for kernel in kernels_of(scheme):
        for line, clause in kernel.clauses:
            assert line in reached or "IN_DEBUG" in clause, f"{header}:{line}: it is never reached"


def test_no_file_outside_the_proof_multiplies_or_reduces() -> None:
    proved = {site.file for scheme in SCHEMES for site in sites_of(scheme)}
    names = {name for scheme in SCHEMES for name in program.operations(scheme)}
    arithmetic = filter(re.compile("mul|montgomery|reduce|quotient|centre|narrow$").search, names)
    use = re.compile(rf"^ .*\b({'|'.join(arithmetic)})\(", re.MULTILINE)
    for path in set(build_ffi.files("csrc/vector/**/*.[ch]")) - proved:
        assert not use.search(read(path)), f"{path}: no proof reaches it"


@pytest.mark.parametrize("scheme", SCHEMES)
def test_only_the_known_clauses_rest_on_scalar_code(scheme: str) -> None:
    lines = {site.line for site in sites_of(scheme) if site.by_value}
    found = {
        f"{kernel.name} {re.split('[-(,]', clause)[1]}"
        for kernel in kernels_of(scheme)
        for line, clause in kernel.clauses
        if line in lines
    }
    assert found == FROM_SCALAR_CODE[scheme]


@pytest.mark.parametrize("name", NAMED)
def test_the_rules_are_true_of_the_real_operations(name: str) -> None:
    assert proof(NAMED[name], "rules")


def test_every_rule_with_a_range_of_its_own_is_tried() -> None:
    first = [build for build in BUILDS if build.set_name in FIRST_SETS]
    tried = {site.name for build in first for site in proof(build, "rules") if site.reached}
    for scheme in SCHEMES:
        used = {site.name for site in sites_of(scheme)} & {*program.operations(scheme)}
        assert not {name for name in used - tried if not MOVES_LANES.search(name)}
