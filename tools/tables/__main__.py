"""Write csrc/tables/ from each set's n, q and g. Fails if an NTT could overflow a lane."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.tables.c_source import array, header
from tools.tables.keccak import keccak_tables
from tools.tables.ntt import VECTOR_UNITS, ref_tables, vector_tables
from tools.tables.ring import RINGS

TABLES = Path(__file__).resolve().parents[2] / "csrc" / "tables"


def chooser(backend: str) -> str:
    cases = (
        f'#ifdef SET_{ring.name.upper()}\n#include "tables/{backend}_{ring.name}.h"\n#endif\n'
        for ring in RINGS
    )
    return "".join(cases)


def kept_lanes(mask: int, lanes: int) -> list[int]:
    """The lanes that `mask` keeps, moved to the front."""
    return sorted(range(lanes), key=lambda lane: not mask >> lane & 1)


def compaction_tables() -> Iterator[tuple[str, str]]:
    lanes = (lane for mask in range(256) for lane in kept_lanes(mask, 8))
    neon = (4 * lane + i for mask in range(16) for lane in kept_lanes(mask, 4) for i in range(4))
    counts = (mask.bit_count() for mask in range(256))
    yield "keep", array("uint8_t", "kept_lanes", lanes)
    yield "neon_keep", array("uint8_t", "kept_bytes", neon) + array("uint8_t", "kept_count", counts)


def tables() -> Iterator[tuple[str, str]]:
    yield "keccak", keccak_tables()
    yield from compaction_tables()
    for backend in ("ref", *VECTOR_UNITS):
        yield backend, chooser(backend)
    for ring in RINGS:
        yield f"ref_{ring.name}", ref_tables(ring)
        for backend, unit in VECTOR_UNITS.items():
            yield f"{backend}_{ring.name}", vector_tables(ring, unit)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    check = parser.parse_args().check
    wanted = {TABLES / f"{name}.h": header(text) for name, text in tables()}
    present = {path: path.read_text() for path in TABLES.glob("*.h")}
    stale = sorted(path for path in {*wanted, *present} if wanted.get(path) != present.get(path))
    if check and stale:
        sys.exit(f"out of date: {', '.join(path.name for path in stale)}; run `make tables`")
    for path in stale:
        if path in wanted:
            path.write_text(wanted[path])
        else:
            path.unlink()


if __name__ == "__main__":
    main()
