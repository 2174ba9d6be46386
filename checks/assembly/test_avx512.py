"""The AVX-512 path in whole operations, on a CPU that need not have its instructions."""

from __future__ import annotations

from dataclasses import replace

import pytest

from checks import builds
from tools import cbuild
from tools.driver import build, process
from tools.schemes import FIRST_SETS, SETS

pytestmark = pytest.mark.skipif(cbuild.HOST != "x86_64", reason="it checks an x86-64 build")

WHEEL = cbuild.Target("avx2", "x86_64", "gcc", ("-O3",))
STAND_INS = '-DNCCSIGN_AVX512_STAND_INS="../checks/assembly/avx512_stand_ins.h"'
AFFECTED = ["csrc/avx2/keccak.c", "csrc/avx2/keccak_x4_avx512.c"]


@pytest.mark.parametrize("set_name", FIRST_SETS)
def test_known_answers_with_stand_ins(set_name: str) -> None:
    rest = [name for name in builds.Build(WHEEL, set_name).sources if name not in AFFECTED]
    objects = cbuild.compile_sources(replace(WHEEL, flags=(*WHEEL.flags, STAND_INS)), AFFECTED)
    with process.start(build.link(WHEEL, rest, flags=[*map(str, objects)]), []) as driver:
        assert driver.keccak_paths() == ["bmi-x4", "avx512"]
        driver.use_keccak_path("avx512")
        SETS[set_name](driver, set_name).check_vectors()


def test_a_cpu_without_it_is_not_offered_it() -> None:
    with builds.start(
        builds.Build(WHEEL, FIRST_SETS[0]), runner=["qemu-x86_64", "-cpu", "max,avx512f=off"]
    ) as scheme:
        assert scheme.driver.keccak_paths() == ["bmi-x4"]
        assert scheme.driver.ask("nccsign_use_keccak_path", 1) != 0
