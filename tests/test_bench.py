"""The benchmark's own instruments: each must measure what it says."""

import hashlib
import json
import platform
import random
import re
import shutil
import signal
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import pytest
from cli_support import (
    cli_fixture,  # noqa: F401
    python,
)

import nccsign
from bench import breakdown, contender, hybrid, kernels, native, one_shot
from bench.__main__ import main
from nccsign import kem
from nccsign._backends import find_backend
from nccsign._measure import machine, survey, timing
from nccsign._measure.operations import ALL_SETS
from nccsign._measure.workload import workload
from tools.markdown import table
from tools.schemes import SETS

SET, KEM_SET = "NCC-Sign-1", "NTRU+768"
Q = 8401537


def test_loop_makes_every_call_in_order():
    seen = []
    record = native.ffi.callback("void(size_t, size_t)", lambda a, b: seen.append((a, b)))
    job = native.loop(record, [(1, 2), (3, 4)], times=2)
    job.run()
    assert (seen, job.items) == ([(1, 2), (3, 4)] * 2, 4)


def test_interleave_alternates_repeats_short_jobs_and_drops_the_first_round():
    ticks = []
    jobs = {
        "a": timing.Job(lambda: ticks.extend("a" * (6 if ticks else 600)), items=2),
        "b": timing.Job(lambda: ticks.append("b"), items=1),
    }
    clock = timing.Clock(lambda: len(ticks), "ticks")
    assert timing.interleave(jobs, timing.Effort(2, least=3), clock) == {"a": [3, 3], "b": [1, 1]}
    assert "".join(ticks[600:]) == "bbb" + "aaaaaabbb" * 2


def test_a_gain_is_taken_round_by_round():
    assert timing.gain([2, 30, 400, 10, 1], [1, 10, 100, 2, 1]) == (2, 3, 4)


def test_counter_counts_work_and_an_unknown_one_is_absent():
    assert native.counter_clock((2**31, 0)) is None
    clock = native.counter_clock((1, 1))  # The software task clock needs no hardware counter.
    if clock is None:
        pytest.skip("perf_event_open is not allowed here")
    before = clock.read()
    sum(range(10_000))
    assert clock.read() > before


@pytest.mark.parametrize(("clusters", "counted"), [(1, True), (2, False)])
def test_cycles_are_not_counted_on_several_kinds_of_core(monkeypatch, tmp_path, clusters, counted):
    for name in ["arm_dsu_0/cpumask", "armv8_cortex_a55/cpus", "armv8_cortex_a76/cpus"][
        : 1 + clusters
    ]:
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    monkeypatch.setattr(native, "PMUS", tmp_path)
    monkeypatch.setattr(native, "helpers", lambda: SimpleNamespace(open_counter=lambda *_: 0))
    assert bool(native.counter_clock()) == counted


@pytest.mark.parametrize("name", SETS[SET].kernels)
def test_repeated_kernels_stay_within_their_bounds(backend, parameter_set, name):
    entry, buffers = kernels.find_kernel(parameter_set.name, backend, name)
    entry.call(buffers, 0)
    assert not any(any(bytes(native.ffi.buffer(each))) for each in buffers)


@pytest.mark.parametrize("vector", nccsign.backends()[:-1])
@pytest.mark.parametrize("name", ["montgomery", "barrett"])
def test_butterflies_are_butterflies(vector, name):
    library, ffi = native.load(vector, "tools/butterflies/butterflies.c"), native.ffi
    size, lanes = library.BUTTERFLY_COEFFICIENTS, {"neon": 4, "avx2": 8}[vector]
    multipliers, out = ffi.new("int32_t[3]"), ffi.new("int32_t[]", size)
    library.butterfly_multipliers(multipliers)
    f = random.Random(0).choices(range(1 - Q, Q), k=size)
    getattr(library, f"{name}_butterflies")(out, f, multipliers)

    pairs = [(i, i + k * lanes) for k in (1, 2, 4) for i in range(size) if not i & k * lanes]
    for a, b in pairs:
        f[a], f[b] = f[a] + multipliers[0] * f[b], f[a] - multipliers[0] * f[b]
    assert [each % Q for each in out] == [each % Q for each in f]
    assert len(pairs) == library.BUTTERFLY_COUNT


def test_breakdown_finds_the_code_that_runs(backend):
    handler = signal.getsignal(signal.SIGALRM)
    ntt = kernels.kernel(SET, backend, "ntt")
    assert breakdown.shares(ntt, backend, 0.1)["NTT"] > 0.5
    outside = breakdown.shares(timing.Job(hashlib.shake_256(b"").copy, 1), backend, 0.1)
    assert outside[breakdown.OUTSIDE] == 1
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)
    assert signal.getsignal(signal.SIGALRM) == handler


def put(pointer, data):
    contender.ffi.buffer(pointer, len(data))[:] = data


def get(pointer, size):
    return contender.ffi.buffer(pointer, size)[:]


def mock_contender(monkeypatch, claimed, set_name=None, verdict=None, careless=False):
    """nccsign itself behind NIST's interface, and the messages that it has signed.

    It answers `verdict` to every signature, if that is given. If `careless`, it takes a ciphertext
    for the one before, should they differ only in their first byte.
    """
    set_name = set_name or claimed
    family = kem if set_name in kem.PARAMETER_SETS else nccsign
    sizes, named = family.PARAMETER_SETS[set_name], [set_name] * (family is kem)
    signed, secrets = [], {}

    def private(sk):
        return family.PrivateKey.from_bytes(get(sk, sizes.private_key_size), *named)

    def public(pk):
        return family.PublicKey.from_bytes(get(pk, sizes.public_key_size), *named)

    def keypair(pk, sk):
        key = family.PrivateKey.generate(set_name)
        put(pk, key.public_key().to_bytes())
        put(sk, key.to_bytes())

    def sign(signature, size, message, message_size, sk):
        signed.append(get(message, message_size))
        size[0] = sizes.signature_size
        put(signature, private(sk).sign(signed[-1]))

    def verify(signature, size, message, message_size, pk):
        if verdict is not None:
            return verdict
        return public(pk).verify(get(signature, size), get(message, message_size))

    def encapsulate(ct, ss, pk):
        for out, data in zip((ss, ct), public(pk).encapsulate(), strict=True):
            put(out, data)

    def decapsulate(ss, ct, sk):
        ciphertext = get(ct, sizes.ciphertext_size)
        if not careless or ciphertext[1:] not in secrets:
            secrets[ciphertext[1:]] = private(sk).decapsulate(ciphertext)
        put(ss, secrets[ciphertext[1:]])

    def in_c(function, arguments):
        @contender.ffi.callback(f"int({arguments.replace('*', 'uint8_t *')})")
        def call(*values):
            try:
                return function(*values) or 0
            except (nccsign.InvalidSignature, ValueError):
                return -1

        return call

    library = SimpleNamespace(
        crypto_sign_keypair=in_c(keypair, "*, *"),
        crypto_sign_signature=in_c(sign, "*, size_t[], *, size_t, *"),
        crypto_sign_verify=in_c(verify, "*, size_t, *, size_t, *"),
        crypto_kem_keypair=in_c(keypair, "*, *"),
        crypto_kem_enc=in_c(encapsulate, "*, *, *"),
        crypto_kem_dec=in_c(decapsulate, "*, *, *"),
    )
    monkeypatch.setattr(contender.ffi, "dlopen", lambda path: library)
    return contender.Contender(claimed, Path("mock.so")), signed


def test_a_sound_signer_passes_and_is_timed_on_typical_messages(monkeypatch):
    sound, signed = mock_contender(monkeypatch, SET)
    signed.clear()
    sound.jobs["load+sign"].run()
    assert tuple(signed) == workload(SET, hedge=b"").messages


def test_a_sound_kem_passes(monkeypatch):
    sound, _ = mock_contender(monkeypatch, KEM_SET)
    assert list(sound.jobs) == ["keygen", "load+encapsulate", "load+decapsulate"]


@pytest.mark.parametrize(
    ("claimed", "fault", "problem"),
    [
        (SET, {"set_name": "NCC-Sign-3"}, "it fails to sign"),
        (SET, {"verdict": -1}, "it rejects a signature by nccsign"),
        (SET, {"verdict": 0}, "it accepts the signature of another message"),
        (KEM_SET, {"set_name": "NTRU+864"}, "nccsign rejects its work"),
        (KEM_SET, {"careless": True}, "it accepts a changed ciphertext"),
    ],
)
def test_an_unsound_contender_is_refused(monkeypatch, claimed, fault, problem):
    with pytest.raises(contender.BadContender, match=problem):
        mock_contender(monkeypatch, claimed, **fault)


@pytest.mark.parametrize(
    ("contender_option", "problem"),
    [
        ("NCC-Sign-1", "expected SET=PATH"),
        ("NCC-Sign-2=x.so", "unknown parameter set"),
        ("NCC-Sign-1=absent.so", "absent.so"),
        ("NCC-Sign-1=a.so ncc-sign-1=b.so", "one contender"),
        (f"NCC-Sign-1={nccsign._ref.__file__}", "crypto_sign_keypair"),
    ],
    ids=["no path", "no set", "no file", "twice", "no function"],
)
def test_a_bad_contender_option_names_the_cause(capsys, contender_option, problem):
    with pytest.raises(SystemExit) as stop:
        main(["--quick", "--contender", *re.split(" (?=ncc)", contender_option)])
    assert problem in f"{stop.value.code}{capsys.readouterr().err}"


def test_emulated_time_is_refused(monkeypatch):
    monkeypatch.setattr("bench.__main__.is_emulated", lambda: True)
    with pytest.raises(SystemExit, match="emulation"):
        main([])


def test_the_command_reports_no_emulated_time(cli, monkeypatch):
    monkeypatch.setattr(machine, "is_emulated", lambda: True)
    cli.fails("bench", "this CPU is emulated")
    cli.fails("bench --json", "this CPU is emulated")


@pytest.fixture
def steady_times(monkeypatch):
    """Every job takes 99,999.9 µs, the most that a column should need, and none is run."""
    monkeypatch.setattr(machine, "is_emulated", lambda: False)
    monkeypatch.setattr(
        survey, "interleave", lambda jobs, *_: dict.fromkeys(jobs, [99_999_900] * 3)
    )


def test_the_commands_table_has_every_set_and_path_in_80_columns(cli, steady_times):
    status, out, err = cli("bench")
    lines = out.decode().splitlines()
    assert (status, err) == (0, "")
    assert max(map(len, lines)) <= 80
    rows = [line.split() for line in lines[1 : lines.index("")]]
    assert list(dict.fromkeys(row[0] for row in rows)) == [*ALL_SETS]
    below = "\n".join(lines[lines.index("") :])
    assert all(path in below for path in find_backend(survey.BEST).keccak_paths)


def test_a_box_is_compared_with_the_sum_of_its_parts_and_with_their_row():
    timed = hybrid.measure([SET, "NTRU+768"], timing.Effort(rounds=2, least=0))
    assert {name: list(samples) for name, samples in timed.items()} == {
        "NTRU+768": ["encrypt", "decrypt"]
    }
    sides = dict.fromkeys(timed["NTRU+768"]["decrypt"], [1000] * 2)
    sides |= {hybrid.IN_A_ROW: [4000] * 2, hybrid.WHOLE: [6000] * 2}
    cells = hybrid.as_table({"NTRU+768": {"decrypt": sides}}).splitlines()[-1].split("|")
    assert [cell.strip()[:3] for cell in cells[-3:-1]] == ["2.0", "1.5"]


def test_keccak_paths_are_compared_only_with_each_other():
    paths = {"ref": [900] * 3, "usual": [100] * 3}
    assert survey.summary({}, paths, {})[-1] == "This CPU has one Keccak path, usual."
    lines = survey.summary({}, paths | {"other": [125] * 3}, {})
    assert lines[-2].split() == ["other", f"0.80{survey.TIMES}", "as", "fast"]


def test_a_checkout_that_is_not_built_times_the_installed_package(tmp_path):
    root, package = Path(__file__).parents[1], Path(nccsign.__file__).parent
    shutil.copytree(package, tmp_path / "nccsign", ignore=shutil.ignore_patterns("*.so"))
    shutil.copytree(root / "bench", tmp_path / "bench")
    for name in "tools", "build_ffi.py":
        (tmp_path / name).symlink_to(root / name)
    line = "-m pytest bench/test_speed.py --benchmark-disable -k NTRU+768-encapsulate"
    with python(*line.split(), cwd=tmp_path, stdout=PIPE, text=True) as process:
        out, _ = process.communicate()
    assert process.returncode == 0, out
    assert f"timing: {package}\n" in out


def test_the_commands_json_describes_the_machine(cli, steady_times):
    report = json.loads(cli("bench --json").out)
    assert report["version"] == nccsign.__version__
    assert all(report[name] for name in ("date", "os", "cpu", "compiler", "python"))
    assert bool(report["midr"]) == (platform.machine() == "aarch64" and survey.BEST == "neon")
    assert tuple(report["operations"]) == ALL_SETS
    assert report["operations"][SET]["sign"]["ref"] == 99_999.9


def test_each_keccak_path_is_in_use_while_it_is_timed(monkeypatch):
    library, seen = find_backend(survey.BEST), []
    usual, job = library.keccak_path, timing.Job(lambda: seen.append(library.keccak_path), 1)
    idle = {"sign": timing.Job(lambda: None, 1)}
    monkeypatch.setattr(survey, "own_sides", lambda _: {"ref": idle, survey.BEST: {"sign": job}})
    survey.keccak_paths(timing.Effort(rounds=1, least=0))
    assert tuple(dict.fromkeys(seen)) == library.keccak_paths
    assert library.keccak_path == usual


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        ([80, 80, 80], "NCCSIGN_KECCAK=other beats the default Keccak path, usual, by 25%."),
        ([99, 99, 99], "No Keccak path beats the default, usual."),
        ([80, 90, 150], "No Keccak path beats the default, usual."),
    ],
    ids=["clear", "slight", "unsteady"],
)
def test_only_a_clear_gain_beats_the_default_path(other, verdict):
    assert survey.path_verdict({"ref": [1] * 3, "usual": [100] * 3, "other": other}) == verdict


def test_emulation_is_noticed():
    kernel = Path("/proc/sys/kernel/arch")
    if not kernel.exists():
        pytest.skip("only Linux 6.1 and later name the real machine")
    assert machine.is_emulated() == (kernel.read_text().strip() != platform.machine())


def test_table_aligns_labels_left_and_figures_right():
    assert table(["name", "cost"], [["a", "12"]]).splitlines() == [
        "| name | cost |",
        "| ---- | ---: |",
        "| a    |   12 |",
    ]


@pytest.mark.parametrize("name", [SET, KEM_SET])
def test_the_one_shot_calls_are_timed_as_a_contender_is(name):
    other = one_shot.as_contender(name, "ref")
    samples = one_shot.measure({name: other}, timing.Effort(rounds=2, least=0))[name]
    assert tuple(samples) == SETS[name].one_shots
    assert len(one_shot.as_table({name: samples}).splitlines()) == 2 + len(samples)
