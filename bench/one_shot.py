"""libnccsign's one-shot calls beside a contender, like for like: both are called from C, on the
same keys and messages as bytes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

import nccsign
from bench import native
from bench.contender import Contender
from nccsign import kem
from nccsign._measure.survey import BEST, Samples, compare
from nccsign._measure.timing import Effort, gain, microseconds
from tools import cbuild
from tools.markdown import table, times
from tools.schemes import SETS
from tools.schemes.one_shot import set_id

OURS, THEIRS = "nccsign", "contender"
# They would need every other set.
FOR_LOADED_KEYS = ("api.c", "batch.c", "sign_glue.c", "kem_glue.c")
READING = """\
Both sides are called from C, take keys as bytes, and sign deterministically. Ours draws each
request from the operating system. ± is half the gain's interquartile range."""


def as_contender(set_name: str, backend: str = BEST) -> Contender:
    """So it is checked and timed by the very code that checks and times the other side."""
    macros: dict[str, object] = {"ID": set_id(set_name)}
    if signer := nccsign.PARAMETER_SETS.get(set_name):
        macros |= {
            "PUBLIC_KEY_SIZE": signer.public_key_size,
            "SIGNATURE_SIZE": signer.signature_size,
        }
    else:
        sizes = kem.PARAMETER_SETS[set_name]
        macros |= {
            "PUBLIC_KEY_SIZE": sizes.public_key_size,
            "CIPHERTEXT_SIZE": sizes.ciphertext_size,
        }
    target = cbuild.Target(backend, compiler=native.COMPILER[0], flags=tuple(native.COMPILER[1:]))
    chosen = replace(target, flags=(*target.flags, *(f"-D{k}={v}" for k, v in macros.items())))
    sources = SETS[set_name].sources(backend, set_name)
    needed = [each for each in sources if PurePosixPath(each).name not in FOR_LOADED_KEYS]
    objects = cbuild.compile_sources(target, needed) + cbuild.compile_sources(
        chosen, ["bench/c/nist.c"]
    )
    return Contender(set_name, cbuild.link(target, objects, ["-shared"]))


def measure(contenders: Mapping[str, Contender], effort: Effort) -> dict[str, Samples]:
    """By set, under the names that the Arm models give these calls."""
    found = {}
    for set_name in filter(contenders.__contains__, SETS):
        ours = as_contender(set_name)
        samples = compare({OURS: ours.jobs, THEIRS: contenders[set_name].jobs}, effort)
        found[set_name] = {f"raw+{k.removeprefix('load+')}": each for k, each in samples.items()}
    return found


def as_table(by_set: Mapping[str, Samples]) -> str:
    rows = []
    for set_name, samples in by_set.items():
        for name, sides in samples.items():
            found = gain(sides[THEIRS], sides[OURS])
            costs = (f"{microseconds(sides[side]):,.1f}" for side in (OURS, THEIRS))
            rows.append([set_name, name, *costs, f"{times(found.median)} ± {found.spread:.0%}"])
    return table(["set", "call", f"`{BEST}`, µs", "the contender, µs", "gain"], rows, labels=2)
