"""What a call leaves on the stack and in the registers is the same, whatever its secrets were."""

from __future__ import annotations

import pytest

from checks.m4 import plants
from checks.m4.exits import exits
from checks.m4.plants import Plant
from tools.m4_cost import firmware
from tools.m4_cost.calls import KEMS, SETS, Calls
from tools.m4_cost.machine import REGISTERS, STACK, Machine
from tools.m4_cost.meter import Meter

DEPTH = 1 << 17
SAVED_BY_AN_INTERRUPT = 4 * (26 + 1 + 9 + 16)  # The core's frame, its padding, r4-r11, lr, s16-s31.
LEVELS = [(f"-DNCCSIGN_OPTIMIZATION={level}",) for level in ("-O3", "-Os")]
every_build = pytest.mark.parametrize(
    "options", [(), *(pytest.param(each, marks=pytest.mark.thorough) for each in LEVELS)], ids=str
)


class Painted(Machine):
    """Each call starts from one pattern on the stack and in the registers."""

    def call(self, symbol: str, *words: int) -> int:
        self.put(b"\xcd" * DEPTH, STACK - DEPTH)
        for name in REGISTERS.keys() - {"sp", "pc"}:
            self.set_register(name, 0)
        return super().call(symbol, *words)

    def leavings(self) -> dict[str, object]:
        registers = {name: self.register(name) for name in REGISTERS}
        return {"stack": self.get(STACK - DEPTH, DEPTH), **registers}


def leaks(machine: Painted, set_name: str) -> set[tuple[str, str]]:
    """Each is an exit, and a place."""
    calls = Calls(machine, set_name)
    runs = [{name: machine.leavings() for name, _ in exits(calls, secret)} for secret in range(3)]
    return {
        (name, place)
        for name, left in runs[0].items()
        for place in left
        if any(run[name][place] != left[place] for run in runs)
    }


@pytest.mark.parametrize("set_name", SETS)
@every_build
def test_no_secret_is_left(set_name: str, options: tuple[str, ...]) -> None:
    assert leaks(Painted(firmware.whole_set(set_name, options=options)), set_name) == set()


def least_to_spare(meter: Meter, set_name: str) -> int:
    """How far every wipe goes below the deepest that sp went before it."""
    before: list[int] = []
    meter.watch("nccsign_wipe_stack", lambda *_: before.append(meter.cost.stack))
    depths = [meter.cost.stack for _ in exits(Calls(meter, set_name), 0)]
    return min(depth - work for depth, work in zip(depths, before, strict=True))


@pytest.mark.parametrize("set_name", SETS)
@every_build
def test_a_wipe_covers_what_an_interrupt_saves(set_name: str, options: tuple[str, ...]) -> None:
    meter = Meter(firmware.whole_set(set_name, options=options))
    assert least_to_spare(meter, set_name) >= SAVED_BY_AN_INTERRUPT


@pytest.mark.parametrize(
    ("plant", "places"),
    [
        (Plant.NOTHING, set()),
        (Plant.SHALLOW_WIPE, {"stack"}),
        (Plant.LEFT_IN_FPU, {"s7"}),
        (Plant.LEFT_IN_CORE, {"r12"}),
    ],
)
def test_a_planted_secret_is_found(plant: Plant, places: set[str]) -> None:
    machine = Painted(firmware.whole_set(KEMS[0], plants.SOURCES, plants.FLAGS))
    plant.put_in(machine)
    assert {place for name, place in leaks(machine, KEMS[0]) if name == "decapsulate"} == places


def test_a_planted_lack_of_room_for_an_interrupt_is_found() -> None:
    Plant.SHALLOW_WIPE.put_in(
        meter := Meter(firmware.whole_set(KEMS[0], plants.SOURCES, plants.FLAGS))
    )
    assert least_to_spare(meter, KEMS[0]) < SAVED_BY_AN_INTERRUPT
