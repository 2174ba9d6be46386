"""Measure the stack that each call uses, how deep it must be wiped, and the memory of keys."""

from __future__ import annotations

import argparse
import struct
from typing import NamedTuple

from checks import builds
from checks.builds import Build
from tools.driver.process import PAINTED
from tools.markdown import table
from tools.schemes import SETS
from tools.schemes.base import ONE_SHOT


class Wipe(NamedTuple):
    spare: int
    size: int
    exit: str


def stack_use(build: Build, plant: str | None = None, one_shots: bool = True) -> dict[str, int]:
    """Bytes from the caller's frame down, by exit, on whichever Keccak path needs the most."""
    deepest: dict[str, int] = {}
    with builds.start(build, plant) as scheme:
        scheme.driver.manner = PAINTED
        for _ in builds.on_each_keccak_path(scheme):
            for end in (scheme.exits if one_shots else scheme.loaded_exits)(0):
                deepest[end.name] = max(len(end.reply.stack), deepest.get(end.name, 0))
    return deepest


def wipes(build: Build) -> list[Wipe]:
    """For each size of wipe of the stack, the least that it exceeds the stack that was used."""
    found = []
    with builds.start(build, "measured wipe") as scheme:
        scheme.driver.manner = PAINTED
        record = scheme.driver.variable("tightest_wipe", 16)
        for _ in builds.on_each_keccak_path(scheme):
            for end in scheme.exits(0):
                size, spare = struct.unpack("<2q", record.read())
                record.write(struct.pack("<2q", 0, 2**62))
                if size and end.name not in scheme.deeper_in_public:
                    found.append(Wipe(spare, size, end.name))
    return sorted({each.size: each for each in sorted(found, reverse=True)}.values())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m checks.footprint", description=__doc__)
    parser.add_argument("--set", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--build", default="gcc-O3", help="part of a name; '' for every build")
    options = parser.parse_args()
    rows = []
    for build in builds.builds(builds.WHEELS + builds.OTHERS, options.set):
        if options.build in str(build):
            with builds.start(build) as scheme:
                sizes = [scheme.private.size, scheme.public.size, scheme.scratch.size]
            used = stack_use(build)
            for kind in (False, True):
                sizes.append(max(used[name] for name in used if name.startswith(ONE_SHOT) == kind))
            needs = (f"{x.size - x.spare:,} of {x.size:,} ({x.exit})" for x in wipes(build))
            rows.append([str(build), *(f"{size:,}" for size in sizes), "; ".join(needs)])
    memories = ["private key", "public key", "scratch", "stack", "one-shot stack"]
    print(table(["build", *memories, "used, of each stack wipe"], rows))


if __name__ == "__main__":
    main()
