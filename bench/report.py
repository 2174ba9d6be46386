"""The Markdown report of a run, with its charts."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import nccsign
from bench import charts, hybrid, one_shot, paper, tables, threads
from bench.evaluation import Results

READING = """\
Each figure is a median of {rounds} interleaved rounds. A gain is how many times faster nccsign is,
and ± is half its interquartile range. Operations are in CPU time, called from Python; a batch is
per item. "Its C call alone" leaves out Python and the drawing of random bytes. A contender is
called from C, and takes its key as bytes on every call."""


def sections(results: Results, folder: Path) -> Iterator[str]:
    """Draws the charts into figures/ in `folder`."""
    signers = [name for name in results["operations"] if name in nccsign.PARAMETER_SETS]
    kems = [name for name in results["operations"] if name not in signers]
    yield from (tables.setting(results), READING.format_map(results))
    for title, sets in (("Signing", signers), ("KEMs", kems)):
        if sets:
            chart = f"figures/{title.lower()}.svg"
            charts.timed_gains(results, sets, folder / chart)
            yield from (f"## {title}", f"![The gains]({chart})", tables.operations(results, sets))
    if results["one-shot"]:
        yield from ("## One-shot calls", one_shot.READING, one_shot.as_table(results["one-shot"]))
    if signers:
        charts.shares(results, folder / "figures" / "shares.svg")
        yield from ("## Batches", tables.batches(results, signers))
        yield from ("## Beside the paper", paper.beside(results))
        yield "## Where the time goes"
        yield "From sampling the program counter every 100 µs. A fused kernel counts as one part."
        yield from ("![The parts of each operation](figures/shares.svg)", tables.shares(results))
    if results["hybrid"]:
        yield from ("## Hybrid boxes", hybrid.READING, hybrid.as_table(results["hybrid"]))
    if results["kernels"]:
        yield from ("## Kernels", "Called from a C loop.", tables.kernels(results))
    if results["stages"]:
        yield from ("The NTT, by its passes over memory:", tables.stages(results))
    if results["butterflies"]:
        yield "One butterfly's share of three merged layers, with their loads and stores:"
        yield tables.butterflies(results)
    yield from ("## Keccak paths", tables.paths(results))
    yield "## Threads"
    yield "`sign` releases the GIL. The C loops show how far this machine lets two threads scale."
    yield tables.threads(results)
    yield from (threads.READING, threads.as_table(results["threaded batches"]))


def write_page(path: Path, *parts: str) -> None:
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")
