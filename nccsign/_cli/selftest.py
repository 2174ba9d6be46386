"""`nccsign selftest`."""

from __future__ import annotations

from argparse import Namespace

from nccsign._cli.report import SUCCESS, Failure, say
from nccsign._selftest import has_hybrids, outcomes


def run(options: Namespace) -> int:
    results = []
    for set_name, backend, path, problem in outcomes():
        say(f"{set_name:21} {backend:5} {path:13} {f'FAILED: {problem}' if problem else 'OK'}")
        results.append(bool(problem))
    if not has_hybrids():
        say("Hybrids are not checked: they need the extra nccsign[hybrid].")
    if any(results):
        raise Failure(f"{sum(results)} of {len(results)} checks failed: do not use this build")
    say(f"All {len(results)} checks passed.")
    return SUCCESS
