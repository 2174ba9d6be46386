"""Our figures beside the peers', which the same model measured."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from tools.m4_cost.calls import KEMS, SIGNATURES
from tools.m4_cost.firmware import operations
from tools.m4_cost.measure import PEERS
from tools.m4_cost.meter import Cost
from tools.markdown import table, times

Figures = Mapping[str, Mapping[str, int]]
Columns = Mapping[str, tuple[str, str]]  # By heading: an operation, and what is counted in bytes.
WHOLE: Columns = {"RAM": ("all", "RAM"), "flash": ("all", "flash")}
VERIFIER: Columns = {"RAM to verify": ("verify", "RAM"), "flash to verify": ("verify", "flash")}


def _rows(name: str, figures: Figures, columns: Columns) -> Iterator[list[str]]:
    def sizes(of: Figures) -> list[str]:
        found = (of[operation].get(kind) for operation, kind in columns.values())
        return [f"{size:,}" if size else "" for size in found]

    timed = operations(name)
    ours = {each: figures[f"{name}/{each}"] for each in (*timed, "all")}
    yield [
        name,
        "nccsign",
        *(f"{ours[each]['cycles'] / 1000:,.0f}" for each in timed),
        *sizes(ours),
    ]
    for peer in PEERS[f"{name}/all"]:
        theirs = {each: PEERS[f"{name}/{each}"][peer] for each in ours}
        pairs = ((theirs[each]["cycles"], ours[each]["cycles"]) for each in timed)
        yield ["", peer, *(f"({times(a / b)}) {a / 1000:,.0f}" for a, b in pairs), *sizes(theirs)]


def _table(sets: Sequence[str], figures: Figures, columns: Columns) -> Iterator[str]:
    if measured := [name for name in sets if f"{name}/all" in figures]:
        rows = [row for name in measured for row in _rows(name, figures, columns)]
        yield table(["set", "code", *operations(sets[0]), *columns], rows, labels=2)


def beside_peers(figures: Figures) -> str:
    """The tables of docs/cortex-m4.md."""
    legend = "Thousands of cycles, and bytes. In brackets, how many times faster nccsign is."
    tables = *_table(KEMS, figures, WHOLE), *_table(SIGNATURES, figures, {**VERIFIER, **WHOLE})
    return "\n\n".join([legend, *tables])


def by_function(region: str, cost: Cost, most: int) -> str:
    rows = [
        [name, f"{cost.calls[name]:,}", f"{cycles:,}", f"{cycles / cost.cycles:.0%}"]
        for name, cycles in cost.profile.most_common(most)
    ]
    return table([region, "calls", "cycles", "share"], rows)
