"""Bar charts, as SVG files that stay the same for the same figures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from bench.evaluation import BASELINE, Results
from bench.operations import LIKE_FOR_LIKE, LOADED_KEY, OPERATIONS
from bench.tables import unit

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999"]
STYLE: Any = {"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "nccsign"}
WIDTH = 9.5

Bars = Mapping[str, Sequence[float | None]]  # By series, a length for each row.


def _save(figure: Figure, title: str, path: Path) -> None:
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=len(labels), frameon=False)
    figure.suptitle(title, fontsize=10)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


@mpl.rc_context(STYLE)
def by_operation(
    panels: Mapping[str, Bars], sets: Sequence[str], unit: str, title: str, path: Path
) -> None:
    """A panel for each operation: those with keys as bytes above, and with a loaded key below."""
    figure = Figure(figsize=(WIDTH, 7.4), layout="constrained")
    layout = [list(LIKE_FOR_LIKE), [".", *LOADED_KEY]]
    for name, axes in figure.subplot_mosaic(layout).items():  # type: ignore[arg-type]
        height = 0.84 / len(panels[name])
        for index, (series, lengths) in enumerate(panels[name].items()):
            drawn = {row + index * height: n for row, n in enumerate(lengths) if n is not None}
            bars = axes.barh(
                list(drawn), list(drawn.values()), height, label=series, color=COLOURS[index]
            )
            axes.bar_label(bars, fmt=lambda n: f"{n:,.{int(n < 100)}f}", padding=2, fontsize=8)
        axes.set_yticks([row + 0.42 - height / 2 for row in range(len(sets))], sets)
        axes.set_title(f"{name}, loaded key" if name in LOADED_KEY else name, fontweight="bold")
        axes.set_xlabel(unit)
        axes.margins(x=0.22)
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
    _save(figure, title, path)


def _setting(results: Results) -> str:
    return f"{results['cpu']}, {results['compiler']}"


def operations(results: Results, path: Path) -> None:
    best, by_set = results["backend"], results["operations"]
    sides = {best: best, BASELINE: f"{BASELINE} (baseline)", "ML-DSA": "ML-DSA from cryptography"}
    rivals = {each["set"]: each for each in results["contenders"]}
    panels = {}
    for name in OPERATIONS:
        bars: dict[str, Sequence[float | None]] = {
            label: [costs[f"{name}/{side}"]["median"] / 1000 for costs in by_set.values()]
            for side, label in sides.items()
        }
        if rivals:
            theirs = f"{name.removeprefix('load+')}/theirs"
            bars["contender, from C with the key as bytes"] = [
                rivals[each]["costs"][theirs]["median"] / 1000 if each in rivals else None
                for each in by_set
            ]
        panels[name] = bars
    title = f"Cost of a call from Python; shorter is faster\n{_setting(results)}"
    by_operation(panels, list(by_set), unit(results), title, path)


@mpl.rc_context(STYLE)
def shares(results: Results, path: Path) -> None:
    best, by_set = results["backend"], results["shares"]
    figure = Figure(figsize=(WIDTH, 2.9), layout="constrained")
    panels = figure.subplots(1, len(by_set), sharey=True, squeeze=False)[0]
    for axes, (set_name, by_name) in zip(panels, by_set.items(), strict=True):
        rows = [by_name[f"{name}/{best}"] for name in OPERATIONS]
        left = [0.0] * len(rows)
        for part, colour in zip(rows[0], COLOURS, strict=True):
            widths = [100 * row[part] for row in rows]
            axes.barh(OPERATIONS, widths, left=left, label=part, color=colour)
            left = [a + b for a, b in zip(left, widths, strict=True)]
        axes.set_title(set_name, fontweight="bold")
        axes.set(xlabel="% of time", xlim=(0, 100))
    panels[0].invert_yaxis()
    _save(figure, f"Where the time goes in {best}\n{_setting(results)}", path)
