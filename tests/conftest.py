"""Fixtures that run a test on every backend and parameter set."""

import sys
from importlib import import_module
from pathlib import Path

import pytest

import nccsign
from nccsign import kem
from nccsign._backends import find_backend
from nccsign._sets import family_of

# For tools/ and bench/ under a bare `pytest`. It comes last, so as not to hide an installed wheel.
sys.path.append(str(Path(__file__).resolve().parents[1]))

SOME_HYBRIDS = ["NTRU+1152-X25519", "sntrup653-X25519"]


def pytest_configure(config):
    config.addinivalue_line("markers", "keccak: run on each Keccak path that the CPU has")


def pytest_addoption(parser):
    parser.addoption("--driver", metavar="BUILD", help="run one set's kernels under sanitizers")
    parser.addoption("--calls", type=int, default=10**9, help="the most that a test makes there")


def pytest_collection_modifyitems(config, items):
    def uses_the_build(item):
        chosen = "probe" in item.fixturenames and item.callspec.params.get("parameter_set")
        return build.startswith(f"{getattr(chosen, 'name', chosen)}-")

    if build := config.getoption("driver", None):
        items[:] = filter(uses_the_build, items)


def pytest_generate_tests(metafunc):
    if "backend" not in metafunc.fixturenames:
        return
    cases = {}
    for name in ["ref"] if metafunc.config.getoption("driver", None) else nccsign.backends():
        library = find_backend(name)
        if metafunc.definition.get_closest_marker("keccak"):
            cases |= {f"{name}:{path}": (name, path) for path in library.keccak_paths}
        else:
            cases[name] = (name, library.keccak_path)
    metafunc.parametrize("backend", list(cases.values()), ids=list(cases), indirect=True)


@pytest.fixture(scope="module")
def backend(request):
    """A backend's name."""
    name, path = request.param
    libraries = find_backend(name), find_backend(name, "kem")
    usual = libraries[0].keccak_path
    for library in libraries:
        library.use_keccak_path(path)
    yield name
    for library in libraries:
        library.use_keccak_path(usual)


@pytest.fixture(scope="module", params=nccsign.PARAMETER_SETS)
def parameter_set(request):
    return nccsign.PARAMETER_SETS[request.param]


@pytest.fixture(scope="module")
def key(backend, parameter_set):
    """A private key, with the same bytes on every backend."""
    return nccsign.PrivateKey.from_seed(bytes(range(32)), parameter_set, backend=backend)


@pytest.fixture(scope="module", params=kem.PARAMETER_SETS)
def kem_set(request):
    return kem.PARAMETER_SETS[request.param]


@pytest.fixture(scope="module")
def kem_key(backend, kem_set):
    return kem.PrivateKey.from_seed(bytes(range(32)), kem_set, backend=backend)


@pytest.fixture(
    scope="module", params=[*nccsign.PARAMETER_SETS, *kem.PARAMETER_SETS, *SOME_HYBRIDS]
)
def any_set(request):
    return family_of(request.param).by_name[request.param]


@pytest.fixture(scope="module")
def any_key(backend, any_set):
    """A private key for signing, of a KEM or of a hybrid."""
    package = import_module(type(any_set).__module__)
    return package.PrivateKey.from_seed(bytes(range(32)), any_set, backend=backend)


@pytest.fixture(scope="module")
def scheme(parameter_set):
    """The exact model of the set."""
    from model import SCHEMES  # Only the tests that use it pay for importing numpy.

    return SCHEMES[parameter_set.name]


@pytest.fixture(scope="module")
def probe(backend, parameter_set, pytestconfig):
    """The only way from a kernel's test to C. A KEM's tests override `parameter_set`."""
    from kernels import LocalProbe

    if build := pytestconfig.getoption("driver", None):
        from checks.remote import open_probe

        with open_probe(build) as remote:
            yield remote
        return
    if parameter_set.name in nccsign.PARAMETER_SETS:
        library, names = find_backend(backend), list(nccsign.PARAMETER_SETS)
    else:
        library, names = find_backend(backend, "kem"), list(kem.PARAMETER_SETS)
    yield LocalProbe(library, names.index(parameter_set.name))


@pytest.fixture
def kernels(probe, pytestconfig):
    from kernels import Kernels

    probe.calls_left = pytestconfig.getoption("calls", None)
    return Kernels(probe)
