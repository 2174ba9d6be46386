"""Which Keccak path each machine gets."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import pytest

from checks import builds
from checks.assembly.support import SOURCES
from tools import cbuild
from tools.driver import build, process
from tools.schemes import FIRST_SETS, SETS

Choose = Callable[[Sequence[int], bool], str]
NAMES = re.findall(r"PATH_(\w+),", (cbuild.ROOT / "csrc/neon/keccak_path.h").read_text("utf-8"))

# MIDR_EL1, with a variant and a revision as in real chips.
A53, A55, A510 = 0x410FD034, 0x412FD050, 0x411FD461
A57, A72 = 0x411FD071, 0x410FD083
A76, A78, N1, N2, COBALT = 0x414FD0B1, 0x411FD411, 0x413FD0C1, 0x410FD490, 0x6D0FD490
X1, V1, V2, V3 = 0x411FD440, 0x411FD401, 0x410FD4F1, 0x410FD841
V3AE, A720AE, KRYO_GOLD, KRYO_SILVER = 0x410FD830, 0x410FD891, 0x51DF804E, 0x51DF805E
C1_NANO, C1_PRO, C1_PREMIUM, C1_ULTRA = 0x410FD8A0, 0x411FD8B0, 0x411FD900, 0x411FD8C0
ICESTORM, FIRESTORM, ORYON = 0x611F0221, 0x611F0231, 0x512F0011
APPLE_GUESTS = [0], [0x000F0000], [0x610F0000]


@pytest.fixture(scope="module")
def choose() -> Choose:
    """keccak_path_for, which is portable C, built for this machine."""
    target = cbuild.Target("neon", flags=("-fvisibility=default",))
    objects = cbuild.compile_sources(target, ["csrc/neon/keccak_path.c", "csrc/common/cpu.c"])
    library = ctypes.CDLL(str(cbuild.link(target, objects, ["-shared"])))
    function = library.nccsign_keccak_path_for

    def call(midrs: Sequence[int], has_sha3: bool) -> str:
        array = (ctypes.c_uint32 * len(midrs))(*midrs)
        return str(NAMES[function(array, ctypes.c_size_t(len(midrs)), has_sha3)])

    return call


@pytest.mark.parametrize(
    ("path", "machines"),
    [
        ("SCALAR", [[A57], [A72] * 4, [A53, A53, A72], [A72, A76]]),
        ("HYBRID", [[A76] * 4, [A78], [N1] * 64, [N2], [COBALT], [X1, A78]]),
        ("HYBRID", [[A720AE], [C1_PRO], [KRYO_GOLD], [C1_ULTRA, C1_PREMIUM, C1_PRO]]),
        ("HYBRID_WIDE", [[V1], [V2], [X1], [C1_PREMIUM], [C1_ULTRA]]),
        ("SHA3", [[ICESTORM, FIRESTORM], [ORYON], [V3], [V3AE], *APPLE_GUESTS]),
        ("DEFERRED", [[A53], [A55], [A510], [A55, A76], [X1, A78, A55], [V3, V2]]),
        ("DEFERRED", [[C1_NANO], [KRYO_GOLD, KRYO_SILVER]]),
        # No MIDR_EL1, QEMU's own, a future core, and a known part number from another maker.
        ("DEFERRED", [[], [0x000F0510], [0x410FFFF0], [0x480FD080], [V1, 0]]),
    ],
)
def test_the_path_of_a_machine(choose: Choose, path: str, machines: list[list[int]]) -> None:
    for cores in machines:
        assert choose(cores, True) == choose(cores[::-1], True) == path
        assert choose(cores, False) == ("DEFERRED" if path == "SHA3" else path)


EVERYWHERE = {"deferred", "scalar", "hybrid", "hybrid-wide"}
NEON = cbuild.Target("neon", "aarch64", "gcc", ("-O3",))


def paths_on(runner: Sequence[str]) -> tuple[str, list[str]]:
    """The path of a program that has chosen none, and the list to choose from."""
    with builds.start(builds.Build(NEON, FIRST_SETS[0]), runner=runner) as scheme:
        in_use = NAMES[scheme.driver.ask("nccsign_keccak_path_in_use")]
        return in_use.lower().replace("_", "-"), scheme.driver.keccak_paths()


@pytest.mark.skipif(cbuild.HOST == "aarch64", reason="/sys would list this machine's own cores")
@pytest.mark.parametrize(
    ("cpu", "best", "others"),
    [
        ("cortex-a53", "deferred", set()),
        ("cortex-a72", "scalar", set()),
        ("cortex-a76", "hybrid", set()),
        ("neoverse-n1", "hybrid", set()),
        ("max", "deferred", {"sha3", "sha3-pairs"}),
    ],
)
def test_the_library_on_an_emulated_cpu(cpu: str, best: str, others: set[str]) -> None:
    in_use, paths = paths_on(NEON.runner(cpu))
    assert in_use == paths[0] == best
    assert sorted(paths) == sorted(EVERYWHERE | others)


@pytest.mark.parametrize(
    ("online", "last", "best"),
    [("0-1,70", A72, "scalar"), ("0-70", A55, "deferred"), ("0-1", A72, "hybrid")],
)
def test_every_online_core_counts(online: str, last: int, best: str, tmp_path: Path) -> None:
    """QEMU looks for each file under the folder that follows -L first."""
    cpus = tmp_path / "sys/devices/system/cpu"
    for core, midr in {0: A76, 1: A76, 70: last}.items():
        (folder := cpus / f"cpu{core}/regs/identification").mkdir(parents=True)
        (folder / "midr_el1").write_text(f"{midr:#018x}\n")
    (cpus / "online").write_text(f"{online}\n")
    for core in range(2, 70):  # These hide an Arm host's own.
        (cpus / f"cpu{core}").symlink_to("cpu0")
    assert paths_on(["qemu-aarch64", "-cpu", "cortex-a76", "-L", str(tmp_path)])[0] == best


@pytest.mark.parametrize(
    ("cpu", "paths"), [("cortex-a76", ["scalar"]), ("max", ["scalar", "sha3-pairs", "sha3"])]
)
def test_the_paths_that_keep_the_frame_pointer(cpu: str, paths: list[str]) -> None:
    """Those of macOS. Only the files that know of the choice are compiled anew."""
    keeping = replace(NEON, flags=(*NEON.flags, "-DNCCSIGN_KEEP_FRAME_POINTER"))
    choosing = ["csrc/neon/keccak.c", *SOURCES]
    rest = [name for name in builds.Build(NEON, FIRST_SETS[0]).sources if name not in choosing]
    objects = map(str, cbuild.compile_sources(keeping, choosing))
    program = build.link(NEON, rest, flags=[*objects])
    with process.start(program, ["qemu-aarch64", "-cpu", cpu]) as driver:
        assert sorted(driver.keccak_paths()) == sorted(paths)
        scheme = SETS[FIRST_SETS[0]](driver, FIRST_SETS[0])
        for _ in builds.on_each_keccak_path(scheme):
            scheme.check_vectors()
