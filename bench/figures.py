"""Rewrite every figure in the docs: docs/figures.md whole, and the marked blocks of two pages."""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

import nccsign
from bench import arm, hybrid, one_shot, report, tables, threads
from bench.evaluation import BATCHED, CONTENDER, LONG, OUTPUT, STANDARD, Results
from nccsign import kem
from nccsign._measure import names
from nccsign._measure.operations import ALL_SETS
from nccsign._measure.survey import BASELINE, TIMES
from nccsign._measure.timing import gain, microseconds
from tools.arm_cost.model import CPUS
from tools.arm_cost.peers import peers_of
from tools.arm_cost.regions import RESULTS, Costs
from tools.arm_cost.report import distances
from tools.cbuild import ROOT
from tools.markdown import table
from tools.schemes import SCHEMES

DOCS = ROOT / "docs"
PAGES = (ROOT / "README.md", DOCS / "performance.md")
MARKED = re.compile(r"(<!-- figures: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
SIGNERS, KEMS = list(nccsign.PARAMETER_SETS), list(kem.PARAMETER_SETS)
TYPICAL_SET = "NCC-Sign-3"
HEADLINES = {
    "sign": "sign, with a loaded key",
    "verify": "verify, with a loaded key",
    "load+sign": "load the key and sign",
    "load+verify": "load the key and verify",
    "keygen": "generate a key, with both encodings",
}
KEM_HEADLINES = {
    "raw+keygen": "KEMs from C: generate a key",
    "raw+encapsulate": "KEMs from C: encapsulate, from bytes",
    "raw+decapsulate": "KEMs from C: decapsulate, from bytes",
}
PREFACE = (
    "# Figures\n\n`python -m bench --docs` writes this page. [Performance](performance.md) has the "
    "summary and the method."
)


def fill(pages: Sequence[str], figures: Mapping[str, str]) -> list[str]:
    marked = sorted(found[2] for page in pages for found in MARKED.finditer(page))
    if marked != sorted(figures):
        sys.exit(f"the pages mark {marked}, but the figures are {sorted(figures)}")
    return [MARKED.sub(lambda at: f"{at[1]}\n{figures[at[2]]}\n\n{at[3]}", page) for page in pages]


def span(gains: Iterable[float]) -> str:
    """The least and the greatest. Near 1, a second decimal shows which side is faster."""
    found = sorted(gains)
    digits = 2 if found and found[0] < 1.5 else 1
    ends = dict.fromkeys(f"{each:.{digits}f}" for each in found[:1] + found[-1:])
    return "\N{EN DASH}".join(ends) + TIMES if ends else ""


def _timed(results: Results, sets: Iterable[str], operation: str, side: str) -> str:
    timed = (results["operations"][name][operation] for name in sets)
    return span(gain(each[side], each[results["backend"]]).median for each in timed if side in each)


def _cost(results: Results, set_name: str, operation: str) -> str:
    return f"{microseconds(results['operations'][set_name][operation][results['backend']]):.1f}"


def _from_c(results: Results, sets: Iterable[str], operation: str) -> str:
    timed = (results["one-shot"][name][operation] for name in sets)
    return span(gain(each[one_shot.THEIRS], each[one_shot.OURS]).median for each in timed)


def _headline(results: Results, costs: Costs) -> str:
    rows = []
    for name, title in HEADLINES.items():
        modelled = span(arm.gains(costs, SIGNERS, name, arm.PAPER))
        rows.append([title, modelled, _timed(results, SIGNERS, name, CONTENDER)])
    for name, title in KEM_HEADLINES.items():
        rows.append([title, span(arm.gains(costs, KEMS, name, None)), _from_c(results, KEMS, name)])
    arm_title = "ARM64, against the best other NEON code: modelled cycles"
    return table(["Operation", arm_title, "x86-64, against the authors' AVX2 code: measured"], rows)


def _one_shots(results: Results, costs: Costs) -> str:
    rows = []
    for scheme in SCHEMES:
        sets, peer = scheme.sets, arm.PAPER if scheme.library == "sign" else None
        modelled = (span(arm.gains(costs, sets, name, peer)) for name in scheme.one_shots)
        timed = (_from_c(results, sets, name) for name in scheme.one_shots)
        rows += [[f"{sets[0]} … {sets[-1]}", "ARM64, modelled", *modelled], ["", "x86-64", *timed]]
    calls = ["key pair", "sign or encapsulate", "verify or decapsulate"]
    return table(["sets", "gain on", *calls], rows, labels=2)


def _arm_signing(costs: Costs) -> str:
    rows = [
        [peer, name, *(span(arm.gains(costs, SIGNERS, name, peer, [cpu])) for cpu in CPUS)]
        for peer in (arm.PAPER, arm.ML_DSA)
        for name in names.SIGNING
    ]
    return table(["gain over", "operation", *CPUS], rows, labels=2)


def _arm_floor(costs: Costs) -> str:
    found = distances(costs)
    rows = [
        [name, *(span(found[cpu][f"neon/{each}/{name}"] for each in SIGNERS) for cpu in CPUS)]
        for name in (*names.SIGNING, *names.BATCHES)
    ]
    return table(["cycles over the floor", *CPUS], rows)


def _arm_kems(costs: Costs) -> str:
    rows = []
    for sets in (scheme.sets for scheme in SCHEMES if scheme.library == "kem"):
        peers = ", ".join(dict.fromkeys(peers_of(name)[0] for name in sets))
        spans = (span(arm.gains(costs, sets, name, None)) for name in names.KEM)
        rows.append([f"{sets[0]} … {sets[-1]}", peers, *spans])
    return table(["sets", "gain over", *names.KEM], rows, labels=2)


def _timed_signing(results: Results) -> str:
    rows = [
        [name, _cost(results, TYPICAL_SET, name)]
        + [_timed(results, SIGNERS, name, side) for side in (BASELINE, CONTENDER, STANDARD)]
        for name in names.SIGNING
    ]
    gains = ["gain over `ref`", "over the authors' AVX2 code", "over ML-DSA"]
    return table(["operation", f"{TYPICAL_SET}, µs", *gains], rows)


def _timed_batches(results: Results) -> str:
    timed = [results["operations"][name] for name in SIGNERS]

    def over_a_loop(batch: str, side: str) -> str:
        return span(gain(each[BATCHED[batch]][side], each[batch][side]).median for each in timed)

    sizes = {results["backend"]: "32 bytes", LONG: "4 KiB"}
    rows = [[size, *(over_a_loop(name, side) for name in BATCHED)] for side, size in sizes.items()]
    return table(["gain over a loop, with messages of", *BATCHED], rows)


def _timed_kems(results: Results) -> str:
    shown = ("keygen", "encapsulate", "decapsulate")
    rows = [
        [s, *(f"{_cost(results, s, n)} ({_timed(results, [s], n, STANDARD)})" for n in shown)]
        for s in KEMS
    ]
    return table(["µs (gain over ML-KEM-768)", *shown], rows)


def _timed_kem_contenders(results: Results) -> str:
    rows = [
        [f"{sets[0]} … {sets[-1]}", *(_timed(results, sets, n, CONTENDER) for n in names.KEM)]
        for sets in (scheme.sets for scheme in SCHEMES if scheme.library == "kem")
    ]
    return table(["gain over the authors' AVX2 code", *names.KEM], rows)


def _timed_boxes(results: Results) -> str:
    rows = []
    for name in ("encrypt", "decrypt"):
        timed = [results["hybrid"][set_name][name] for set_name in KEMS]
        costs = [microseconds(each[hybrid.WHOLE]) for each in timed]
        ratios = zip(*map(hybrid.overheads, timed), strict=True)
        spans = (span(ratio.median for ratio in each) for each in ratios)
        rows.append([name, f"{min(costs):.0f}\N{EN DASH}{max(costs):.0f}", *spans])
    return table(["a box of 1 KiB", "µs", "over the sum of its calls", "over them in a row"], rows)


def check_inputs(sets: Collection[str], contenders: Collection[str]) -> Costs:
    """The Arm costs, if they and the coming run have all that the docs say."""
    if not set(sets) == set(contenders) == set(ALL_SETS):
        sys.exit("the docs need every set, and a --contender for each")
    costs: Costs = json.loads(RESULTS.read_bytes()) if RESULTS.exists() else {}
    if not all(cpu in costs.get(f"neon/{s}/{o}", ()) for s, o in arm.REGIONS for cpu in CPUS):
        sys.exit(f"{RESULTS} is missing or partial: run `make arm-cost` whole")
    return costs


def rewrite(results: Results, costs: Costs) -> None:
    figures = {
        "headline": _headline(results, costs),
        "one-shot": _one_shots(results, costs),
        "arm-signing": _arm_signing(costs),
        "arm-floor": _arm_floor(costs),
        "arm-kems": _arm_kems(costs),
        "setting": tables.setting(results),
        "signing": _timed_signing(results),
        "batches": _timed_batches(results),
        "threads": threads.as_table(results["threaded batches"]),
        "kems": _timed_kems(results),
        "kem-contenders": _timed_kem_contenders(results),
        "boxes": _timed_boxes(results),
    }
    filled = fill([page.read_text(encoding="utf-8") for page in PAGES], figures)
    sections = [*report.sections(results, DOCS), *arm.sections(costs, DOCS)]
    report.write_page(DOCS / "figures.md", PREFACE, *sections)
    for page, text in zip(PAGES, filled, strict=True):
        page.write_text(text, encoding="utf-8")
    print("Rewrote docs/figures.md, its charts, and the figures in README.md and performance.md")


def main() -> None:
    """From an earlier run, so that new Arm costs need no new timing."""
    parser = argparse.ArgumentParser(prog="python -m bench.figures", description=__doc__)
    parser.add_argument("results", nargs="?", type=Path, default=OUTPUT / "results.json")
    path = parser.parse_args().results
    if not path.exists():
        sys.exit(f"{path} is missing: `python -m bench` writes it")
    results = json.loads(path.read_bytes())
    rewrite(results, check_inputs(results["operations"], results["contenders"]))


if __name__ == "__main__":
    main()
