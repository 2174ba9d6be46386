"""Which Keccak paths an x86-64 CPU gets, and that they agree."""

from __future__ import annotations

from pathlib import Path

import pytest

from checks import builds
from tools import cbuild
from tools.schemes import FIRST_SETS

pytestmark = pytest.mark.skipif(cbuild.HOST != "x86_64", reason="it checks an x86-64 build")

WHEEL = cbuild.Target("avx2", "x86_64", "gcc", ("-O3",))
SIGNING = builds.Build(WHEEL, FIRST_SETS[0])
AVX512 = {"avx512f", "avx512vl", "avx512dq"}
NEEDS = {"avx512-x8": {*AVX512, "avx512_vbmi2"}, "avx512": AVX512, "bmi-x4": {"avx2"}}


def test_this_cpu_is_offered_what_linux_says_it_has() -> None:
    flags = set(Path("/proc/cpuinfo").read_text("utf-8").split())
    with builds.start(SIGNING) as scheme:
        assert scheme.driver.keccak_paths() == [path for path in NEEDS if NEEDS[path] <= flags]


@pytest.mark.parametrize("set_name", FIRST_SETS)
def test_a_cpu_without_it_runs_none_of_it(set_name: str) -> None:
    without = ["qemu-x86_64", "-cpu", "max,avx512f=off"]
    with builds.start(builds.Build(WHEEL, set_name), runner=without) as scheme:
        assert scheme.driver.keccak_paths() == ["bmi-x4"]
        assert scheme.driver.ask("nccsign_use_keccak_path", 1) != 0
        scheme.check_vectors()


def test_batches_of_eight_lanes_on_any_cpu() -> None:
    """As when another thread changes the path in the middle of a batch."""
    with builds.start(SIGNING, "eight lanes") as scheme:
        scheme.driver.use_keccak_path("bmi-x4")
        for name in ("sign_many", "verify_many", "load+verify_many"):
            assert list(scheme.steps()[name]())  # Each checks its results.
