"""Every exit, the vectors and the kernels' tests, under ASan and UBSan and with their contracts."""

from __future__ import annotations

import hashlib
import struct
import subprocess
import sys
from importlib import import_module
from itertools import cycle, product

import pytest

from checks import builds
from checks.builds import Build
from tools.cbuild import ROOT
from tools.driver.process import Died
from tools.schemes import FIRST_SETS, SETS
from tools.schemes.base import expect, replaced, seed
from tools.schemes.sign import Signing
from tools.schemes.sign_inputs import ZETA

ALL = builds.builds(builds.SANITIZED)
FOR_PLANTS = builds.builds(builds.SANITIZED, FIRST_SETS)
SIGNING = builds.builds(builds.SANITIZED, FIRST_SETS[:1])
THOROUGH = pytest.mark.thorough


@pytest.mark.parametrize("records", [4, pytest.param(100, marks=THOROUGH)])
@pytest.mark.parametrize("build", ALL)
def test_every_exit_and_known_answer(build: Build, records: int) -> None:
    """The test suite holds the installed library to the digests of the official records."""
    drbg = import_module("sources").NistRandom
    inputs = drbg(bytes(range(48)))
    with builds.start(build) as scheme:
        scheme.check_vectors()
        for _ in builds.on_each_keccak_path(scheme):
            assert list(scheme.exits(0))
        for number, path in zip(range(records), cycle(scheme.driver.keccak_paths())):
            scheme.driver.use_keccak_path(path)
            with scheme.driver.scope():
                scheme.check_record(drbg, inputs, number)


@pytest.mark.parametrize("build", SIGNING)
def test_an_unloaded_key_is_refused_before_more_of_it_is_read(build: Build) -> None:
    with builds.start(build) as scheme:
        assert isinstance(scheme, Signing)
        driver, nothing = scheme.driver, scheme.driver.public(b"")
        signature = driver.blank(scheme.signature_size)
        scheme.generate(ZETA, seed(0))
        scheme.derive_public()
        # Only a header, which ends at a page that cannot be touched.
        others = [driver.public(byte * 64).at for byte in (b"\0", b"\xff")]
        for key in (*others, scheme.public.at):
            expect(scheme.call("sign", key, signature, nothing, nothing), "BAD_ARGUMENT")
        for key in (*others, scheme.private.at):
            expect(scheme.call("verify", key, signature, nothing), "BAD_ARGUMENT")


@pytest.mark.parametrize("most_calls", [40, pytest.param(10**9, marks=THOROUGH)])
@pytest.mark.parametrize("build", ALL)
def test_the_kernels_tests(build: Build, most_calls: int) -> None:
    """Pytest also fails if it finds none."""
    own = ROOT / "tests" / SETS[build.set_name].folder
    options = ["-q", "-x", "-p", "no:cacheprovider", f"--driver={build}", f"--calls={most_calls}"]
    texts = {path: path.read_text() for path in own.glob("test_*.py")}
    # A test that also makes keys compares their memory, which is the installed library's.
    signing = [
        path for path, text in texts.items() if "kernels" in text and "PrivateKey" not in text
    ]
    files = signing if own.name == "sign" else [own]
    subprocess.run([sys.executable, "-m", "pytest", *options, *files], cwd=ROOT, check=True)


@pytest.mark.parametrize("build", SIGNING)
def test_hashing_around_block_boundaries(build: Build) -> None:
    sizes, growth, shake256 = [0, 1, 135, 136, 137, 272], 67, 1
    with builds.start(build) as scheme:
        driver = scheme.driver
        for _ in builds.on_each_keccak_path(scheme):
            for (count, sharing), size, out in product([(1, 0), (5, 1), (3, 2)], sizes, sizes):
                inputs = [seed(i, size + i * growth) for i in range(count)]
                with driver.scope():
                    output, joined = driver.blank(count * out), driver.public(b"".join(inputs))
                    shape = output.at, out, joined.at, size, growth
                    driver.call("nccsign_probe_hash", *shape, shake256, count, sharing)
                    digests = (hashlib.shake_256(each).digest(out) for each in inputs)
                    assert output.read() == b"".join(digests)


@pytest.mark.parametrize(
    ("plant", "report"),
    [("overread", "AddressSanitizer: stack-buffer-overflow"), ("overflow", "integer overflow")],
)
@pytest.mark.parametrize("build", FOR_PLANTS)
def test_a_planted_fault_is_reported(build: Build, plant: str, report: str) -> None:
    with builds.start(build, plant) as scheme, pytest.raises(Died, match=report):
        list(scheme.exits(0))


@pytest.mark.parametrize("build", FOR_PLANTS + builds.SMALL_SANITIZED)
def test_a_one_shot_call_that_writes_past_a_buffer_is_reported(build: Build) -> None:
    with builds.start(build) as scheme, pytest.raises(Died, match="AddressSanitizer"):
        public = scheme.driver.blank(scheme.public_key_size)
        short = scheme.driver.blank(scheme.private_key_size - 1)
        source = scheme.once.source(scheme.key_streams(0)[-1])
        scheme.once.call("keypair", [], public.at, short.at, *source)


@pytest.mark.parametrize("build", FOR_PLANTS)
def test_a_read_one_byte_past_a_buffer_is_reported(build: Build) -> None:
    with builds.start(build) as scheme, pytest.raises(Died, match="AddressSanitizer"):
        short = scheme.driver.public(bytes(scheme.public_key_size - 1))
        scheme.call("load_public", scheme.public, scheme.index, short.at, short.size + 1)


def breaches() -> dict[str, tuple[int, int]]:
    """For each kernel, one of its buffers and a last value that is just past that one's bound."""
    model, bounds = import_module("model").SCHEMES[FIRST_SETS[0]], import_module("kernels")
    return {
        "ntt": (1, model.q),
        "intt": (0, -model.q),
        "pointwise": (0, bounds.NTT_BOUND * model.q),
        "prepare_challenge": (1, 0),  # The positions repeat.
        "prepare_secret": (1, 3),
        "prepare_t": (1, -model.t0_max - 1),
        "add_secret_product": (0, model.gamma1 + 1),
        "add_t0_product": (0, -model.gamma2),
        "recover_w1": (2, bounds.A_BOUND * model.q),
        "times_a": (2, bounds.A_BOUND * model.q),
        "power2round": (1, bounds.INTT_BOUND * model.q),
        "decompose": (1, bounds.INTT_BOUND * model.q),
        "reaches": (0, 1 << 30),
        "make_hints": (1, 2 * model.gamma2),
        "pack_z": (1, -model.gamma1),
    }


@pytest.mark.parametrize("kernel", breaches())
def test_a_breach_of_contract_is_reported(kernel: str) -> None:
    which, value = breaches()[kernel]
    report = f"{kernel.removesuffix('_z')} breaks its contract"
    with builds.start(SIGNING[1]) as scheme, pytest.raises(Died, match=report):
        contents = [bytes(size) for size in scheme.probe[kernel].sizes]
        contents[which] = replaced(contents[which], -4, struct.pack("<i", value))
        scheme.run_kernel(kernel, list(map(scheme.driver.public, contents)), 1)


@pytest.mark.parametrize("build", SIGNING)
def test_the_scheme_calls_the_kernels_through_their_contracts(build: Build) -> None:
    with builds.start(build) as scheme:
        assert isinstance(scheme, Signing)
        scheme.generate(ZETA, seed(0))
        scheme.private.write(replaced(scheme.private.read(), 255, b"\x7f" * 4))  # A slot of a_hat.
        with pytest.raises(Died, match="breaks its contract"):
            scheme.sign(b"")
