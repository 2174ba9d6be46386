"""Frama-C's Eva on `ref`, given any signature, public key and ciphertext."""

import csv
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from tools.cbuild import ROOT

pytestmark = pytest.mark.thorough


class Edit(NamedTuple):
    file: str
    pattern: str
    replacement: str

    def apply(self, sources: Path) -> None:
        path = sources / self.file
        text, count = re.subn(self.pattern, self.replacement, path.read_text(), flags=re.DOTALL)
        assert count == 1, self
        path.write_text(text)


FOR_EVA = [
    # Frama-C has no vector types. These touch the same bytes, and leave any values in them.
    Edit("hash/sponge.c", r"uint8_t sixteen_bytes .*?;", "struct { char b[16]; } sixteen_bytes;"),
    Edit("hash/sponge.c", r"sum \^= term;", "ANY(sum.b);"),
    Edit("schemes/ntru/encoding.h", r"typedef uint16_t eight_words.*?\(8\)\)\);", "\n"),
    Edit(
        "schemes/ntru/encoding.h",
        r"const eight_words reciprocals.*?, count\);",
        "Frama_C_make_unknown((char *)out, count);\n\n\n",
    ),
    # One alarm that names the invariant, in place of the many that would follow from it.
    Edit(
        "schemes/sign/sampling.h",
        r"(?=sampler->count \+= sample_uniform)",
        "/*@ assert sampler->count < N; */ ",
    ),
]


class Subject(NamedTuple):
    folder: str
    unmerged: str  # The functions in which Eva must keep its paths apart.
    plant: Edit
    found_in: str
    options: tuple[str, ...] = ()
    explained: frozenset[tuple[str, str]] = frozenset()


SORT = "nccsign_sort_low_bytes order_at"
SUBJECTS = {
    "sign1": Subject(
        "sign",
        "radix2_layer radix3_layer radix2_layer_inverse radix3_layer_inverse pack_bytes unpack"
        " nccsign_shake_absorb nccsign_shake_squeeze",
        Edit("schemes/sign/sampling.h", r"if \(j > i\)", "if (false)"),
        "take_challenge_block",
        (
            "-eva-slevel-function=load_public:4,continue_verification:4,continue_item:4",
            "-eva-slevel-function=verify:4,verify_whole:4,verify_once:4",
            "-eva-split-return-function=load_public:0,continue_verification:0,continue_item:0",
        ),
        frozenset(
            {
                # The stream ends once count reaches N, and finish_a resumes it only below N.
                ("take_a_block", "sampler->count < 1152"),
                # count <= i < sampler->count, and that is under N + UNIFORM_CANDIDATES.
                ("drop_zeros", "tmp_2 < (int)(1152 + (int)(168 / 3))"),
                ("drop_zeros", "i_0 < (int)(1152 + (int)(168 / 3))"),
                # The stream ends only when all TAU positions are written, each of them below N.
                ("prepare_challenge", "*(positions + i) < 1152"),
            }
        ),
    ),
    "ntruplus768": Subject(
        "ntruplus",
        "split_in_three split_in_two join_two join_three",
        Edit("ref/ntruplus/ntt.h", r"byte < N / 8", "byte <= N / 8"),
        "trit",
    ),
    "sntrup653": Subject(
        "sntrup",
        f"multiply {SORT}",
        Edit("schemes/sntrup/encoding.h", r"\(P \+ LEVELS\)", "(P - LEVELS)"),
        "decode",
    ),
    "ntruhps2048509": Subject(
        "ntru",
        f"pack_q fixed_words {SORT}",
        Edit("schemes/ntru/encoding.h", r"(?<=out, in, PACKED_)BYTES", "ROOM"),
        "copy_packed",
    ),
}


def analyse(
    folder: Path, set_id: str, edits: list[Edit]
) -> tuple[dict[tuple[str, str], str], bool]:
    """The alarms by function and text, with their lines; and whether the last call can return."""
    subject, sources, report = SUBJECTS[set_id], folder / "csrc", folder / "report.csv"
    shutil.copytree(ROOT / "csrc", sources)
    for edit in edits:
        edit.apply(sources)
    set_file = f"'\"schemes/{subject.folder}/sets/{set_id}.c\"'"
    levels = ",".join(f"{function}:20000" for function in subject.unmerged.split())
    command: list[str | Path] = [
        *("frama-c", "-c11", "-machdep=gcc_x86_64", Path(__file__).with_name("subject.c")),
        f"-cpp-extra-args=-iquote ref -iquote . -DSET_FILE={set_file}",
        # Eva bounds neither a Montgomery product nor what a loop has written so far.
        *("-eva", "-no-warn-signed-overflow", "-eva-initialized-locals"),
        *("-eva-no-results", "-eva-verbose=0", "-eva-auto-loop-unroll=70"),
        f"-eva-slevel-function=nccsign_sponge_finish:30,{levels}",
        *subject.options,
        *("-then", "-report-csv", report),
    ]
    subprocess.run(command, cwd=sources, check=True)
    with report.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    found = {
        (row["function"], row["property"]): f"csrc/{row['directory']}/{row['file']}:{row['line']}"
        for row in rows
        if row["status"] not in ("Valid", "Considered valid", "Dead")
        # A library function's precondition has a row at each of its calls too.
        and not row["directory"].startswith("FRAMAC_SHARE")
    }
    return found, any(
        (row["function"], row["status"]) == ("reach_the_end", "Valid") for row in rows
    )


@pytest.mark.parametrize("set_id", SUBJECTS)
def test_no_input_leads_outside_an_object(tmp_path: Path, set_id: str) -> None:
    found, reaches_the_end = analyse(tmp_path, set_id, FOR_EVA)
    assert found.keys() == SUBJECTS[set_id].explained, found
    assert reaches_the_end


@pytest.mark.parametrize("set_id", SUBJECTS)
def test_a_planted_fault_is_found(tmp_path: Path, set_id: str) -> None:
    subject = SUBJECTS[set_id]
    found, _ = analyse(tmp_path, set_id, [*FOR_EVA, subject.plant])
    assert subject.found_in in {function for function, _ in found.keys() - subject.explained}
