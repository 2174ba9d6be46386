"""Fuzz verification and key loading, comparing the vector backend with `ref`."""

from __future__ import annotations

import argparse
import re
import subprocess
import sys

import nccsign
from checks.fuzz import targets
from tools import cbuild

FOLDER = cbuild.ROOT / "build" / "fuzz"


def fuzz(target: str, seconds: int) -> str:
    corpus, log = FOLDER / target, FOLDER / f"{target}.log"
    program = targets.fuzzer(target)
    targets.seed(target, corpus)
    with log.open("w", encoding="utf-8") as output:
        command = targets.command(program, corpus, f"-max_total_time={seconds}")
        status = subprocess.run(command, stderr=output, check=False).returncode
    text = log.read_text(encoding="utf-8")
    if status:
        sys.exit(f"{text}\n{target} failed. To repeat it, pass the saved input to {program}")
    runs, reached = re.findall(r"^#(\d+)\s+DONE\s+cov: (\d+)", text, re.MULTILINE)[0]
    return f"{int(runs):,} executions in {seconds} s reached {reached} edges"


def replay(target: str) -> str:
    corpus = FOLDER / target
    result = targets.replay_on_neon(target, corpus)
    if result.returncode:
        sys.exit(f"{result.stderr}\n{target} failed on neon, with the last input named above")
    return f"neon agrees with ref on the {len(list(corpus.iterdir()))} inputs of the corpus"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m checks.fuzz", description=__doc__)
    parser.add_argument("--target", action="append", choices=targets.TARGETS, help="default: all")
    parser.add_argument("--seconds", type=int, default=300, help="for each target (default: 300)")
    parser.add_argument("--no-replay", action="store_true", help="skip neon under QEMU on x86-64")
    options = parser.parse_args()
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    if nccsign.backends() == ("ref",):
        parser.error("this CPU runs no vector backend to compare with ref")

    print(f"Comparing {nccsign.backends()[0]} with ref. Logs and corpora are in {FOLDER}.")
    for target in options.target or targets.TARGETS:
        print(f"{target}: {fuzz(target, options.seconds)}", flush=True)
        if cbuild.HOST != "aarch64" and not options.no_replay:
            print(f"{target}: {replay(target)}", flush=True)


if __name__ == "__main__":
    main()
