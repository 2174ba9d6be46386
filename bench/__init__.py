"""Benchmarks: `pytest bench` for a side-by-side table, `python -m bench` for the full report."""

import sys
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path


def _prefer_what_is_built() -> None:
    """After `pip install .`, the checkout's nccsign/ has no libraries, and hides the real one."""
    root, usual = Path(__file__).resolve().parents[1], sys.path
    others = [entry for entry in usual if Path(entry).resolve() != root]
    if not any(root.glob("nccsign/_ref.*so")) and PathFinder.find_spec("nccsign", others):
        sys.path = others
        try:
            import_module("nccsign")
        finally:
            sys.path = usual


_prefer_what_is_built()
