"""How each kernel is called, and which one's output is which one's input."""

from __future__ import annotations

from checks.prove.m4.halves import Machine, Windows
from checks.prove.m4.proof import Buffer, Proof
from checks.prove.m4.sets import SETS, Set
from checks.prove.m4.values import exactly

# These only compare and copy. They are tested, in checks/m4/.
NO_ARITHMETIC = ("keep_uniform", "unpack_short_z")

# As the steps in small/ pass them on. Packed inputs may be any bytes, so they need no entry.
FLOWS = {
    "ntruplus": {
        "ntt_of_trits.out": (
            "pack_values.a",
            "note_norms.a",
            "multiply_add_packed.c",
            "subtract_multiply_packed.c",
        ),
        "multiply_packed.out": ("intt_lifted.a",),
        "unpack_in_place.a": ("intt_lifted.a",),
        "intt_lifted.a": ("lifted_mod3.a", "distance_from_trits.a"),
    },
    "sign": {
        "unpack_short_z.z": ("to_slots.f",),
        "keep_uniform.out": ("multiply_slots.a_hat",),
        "to_slots.f": ("multiply_slots.f_hat", "multiply_by_block.f_hat"),
        "multiply_slots.f_hat": ("from_slots.f",),
        "multiply_by_block.f_hat": ("from_slots.f",),
        "from_slots.f": ("t1_windows.f", "pack_high_bits.w"),
    },
}


def prove_ntruplus(proof: Proof, kernel: str) -> None:
    poly, packed, trits = Buffer(proof.n, 16), Buffer(proof.n, 12), Buffer(proof.n, 2)
    match kernel:
        case "pack_values":
            proof.run(kernel, out=packed, a=poly)
        case "unpack_in_place" | "intt_lifted":
            proof.run(kernel, a=poly)
        case "ntt_of_trits":
            proof.run(kernel, out=poly, a=trits, scale=None, constant=None)
        case "lifted_mod3":
            proof.machine.modulus = 3
            proof.run(kernel, out=trits, a=poly)
        case "distance_from_trits":
            proof.run(kernel, a=poly, b=trits)
        case "multiply_packed":
            proof.run(kernel, out=poly, a=packed, b=packed)
        case "multiply_add_packed":
            proof.run(kernel, a=packed, b=packed, c=poly)
        case "subtract_multiply_packed":
            proof.run(kernel, {"c": packed}, c=poly, a=packed, b=packed)
        case "note_norms":
            proof.run(kernel, notes=packed, a=poly)
        case "divide_packed":  # The notes have no contract: they are what note_norms can write.
            notes = proof.run("note_norms", notes=packed, a=poly)["notes"]
            assert isinstance(notes, int)
            proof.run(kernel, {"notes": packed}, notes=notes, a=packed, b=packed, inverse=None)
        case _:
            raise LookupError(f"nothing says how to call {kernel}")


def prove_windows(proof: Proof, kernel: str, bits: int) -> None:
    """With every reader, up to both ends of the fields, and with chunks that go to each place in
    the ring, some to the same one."""
    n, window = proof.n, proof.set.constants["WINDOW"]
    readers = proof.machine.symbols[f"nccsign_{proof.set}_{kernel.replace('windows', 'readers')}"]
    for negative, start in enumerate((n // 4, n - window)):
        terms = []
        for position in (start + 9 * i % window for i in range(8)):
            offset, phase = divmod(-position * bits, 8)
            terms += [proof.memory.read(readers + 4 * (2 * phase + negative), 4), exactly(offset)]
        proof.run(
            kernel,
            f=Buffer(n, 32),
            fields=Buffer(n, bits),
            terms=proof.memory.put(terms + terms[:2], 4),
            count=8,
            first=start // window + 1,
            end=(start + n) // window,
        )


def prove_sign(proof: Proof, kernel: str) -> None:
    poly, candidates = Buffer(proof.n, 32), proof.set.constants["UNIFORM_CANDIDATES"]
    match kernel:
        case "to_slots" | "from_slots":
            proof.run(kernel, f=poly)
        case "multiply_slots":
            proof.run(kernel, f_hat=poly, a_hat=poly, first=0, count=proof.n)
        case "multiply_by_block":  # As if it kept every candidate, however large.
            proof.machine.public = True
            slots, block = Buffer(candidates + 1, 32), Buffer(candidates, 24)
            proof.run(kernel, {"f_hat": Buffer(candidates, 32)}, f_hat=slots, block=block)
        case "t1_windows":
            prove_windows(proof, kernel, proof.set.constants["T1_BITS"])
        case "secret_windows":
            prove_windows(proof, kernel, 16)
        case "pack_high_bits":
            proof.run(kernel, w=poly)
        case _:
            raise LookupError(f"nothing says how to call {kernel}")


def prove(
    chosen: Set, kernel: str, text: str | None = None, rules: type[Machine] = Machine
) -> None:
    proof = Proof(chosen, text, Windows if chosen.contract(kernel).wraps else rules)
    (prove_sign if chosen.scheme == "sign" else prove_ntruplus)(proof, kernel)


PROVED = [
    (chosen, kernel)
    for chosen in SETS.values()
    for kernel in chosen.kernels
    if kernel not in NO_ARITHMETIC
]
