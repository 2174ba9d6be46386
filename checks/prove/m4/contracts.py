"""The contracts in a header, as numbers for one set. See csrc/common/contract.h."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tools.cbuild import ROOT
from tools.contracts import prototypes

CLAUSE = re.compile(r"(TAKES|GIVES|GIVES_TESTED)\(([^,]+), ([^,]+), (.+)\)")
PROGRAM = """
#include <stdio.h>
#include "{header}"
#define FROM_TO(least, most) least, most
#define AT_MOST(magnitude) FROM_TO(-(magnitude), magnitude)
#define BELOW(magnitude) AT_MOST((magnitude) - 1)
#define ANY FROM_TO(INT32_MIN, INT32_MAX)
int main(void) {{
    const long long values[] = {{{expressions}}};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        printf("%lld ", values[i]);
}}
"""


class Clause(NamedTuple):
    place: str  # Its file and line.
    length: int  # 0 if it depends on an argument or the result.
    least: int
    most: int


class Contract(NamedTuple):
    """Clauses are by the name of their parameter, or `result`."""

    takes: dict[str, Clause]
    gives: dict[str, Clause]
    wraps: bool  # Sums of 16 bits are meant to.


def evaluate(header: str, flags: Sequence[str], expressions: Sequence[str]) -> list[int]:
    """By the compiler, with the header's macros. A range gives two numbers."""
    source = PROGRAM.format(header=header, expressions=", ".join(expressions))
    with TemporaryDirectory() as folder:
        program = Path(folder, "constants")
        command = ["cc", "-w", "-iquotecsrc", *flags, "-xc", "-", "-o", str(program)]
        subprocess.run(command, input=source, text=True, cwd=ROOT, check=True)
        return [int(each) for each in subprocess.check_output([program]).split()]


def read(header: str, flags: Sequence[str]) -> dict[str, Contract]:
    """By kernel. The header is relative to ROOT, and the flags choose the set."""
    contracts: dict[str, Contract] = {}
    slots: list[tuple[dict[str, Clause], str, str]] = []
    expressions: list[str] = []
    for kernel in prototypes((ROOT / header).read_text("utf-8")):
        wraps = any(text == "WRAPS(16)" for _, text in kernel.clauses)
        contract = contracts[kernel.name] = Contract({}, {}, wraps)
        names = re.findall(r"(\w+)(?:\[[^]]*\])?(?:,|$)", kernel.parameters)
        name = re.compile(rf"\b({'|'.join(names)}|result)\b")
        for line, text in kernel.clauses:
            if text == "WRAPS(16)":
                continue
            if not (match := CLAUSE.fullmatch(text)) or not (subject := name.search(match[2])):
                raise ValueError(f"{header}:{line}: the Cortex-M4's proof cannot read {text}")
            side = contract.takes if match[1] == "TAKES" else contract.gives
            slots.append((side, subject[0], f"{header}:{line}"))
            expressions += ["0" if name.search(match[3]) else match[3], match[4]]
    values = iter(evaluate(header, flags, expressions))
    for side, subject_name, place in slots:
        side[subject_name] = Clause(place, next(values), next(values), next(values))
    return contracts
