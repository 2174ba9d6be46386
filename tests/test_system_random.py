"""C draws the system's random bytes, unless the caller has a source of its own."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest

import nccsign
from nccsign import hybrid, kem


def drawing_calls(key):
    calls = [lambda: key.generate(key.parameter_set, backend=key.backend).to_bytes()]
    if isinstance(key, nccsign.PrivateKey):
        signing = key.sign, key.sign_mu, lambda message: key.sign_many([message])[0]
        return calls + [lambda sign=sign: sign(bytes(64)) for sign in signing]
    return [*calls, key.public_key().encapsulate]


@pytest.fixture(params=[nccsign, kem, hybrid], ids=["signing", "kem", "hybrid"])
def private(request, backend):
    return request.param.PrivateKey.generate(backend=backend)


def test_every_call_draws_anew(private):
    for call in drawing_calls(private):
        assert call() != call()


def test_a_failure_of_the_system_is_an_oserror(private, monkeypatch):
    instance = getattr(private, "_kem", private)._instance

    @instance.ffi.callback("int(void *, uint8_t *, size_t)")
    def failing(context, array, size):
        instance.ffi.errno = errno.ENOSYS
        return -1

    monkeypatch.setattr(instance, "system_random", failing)
    for call in drawing_calls(private):
        with pytest.raises(OSError, match="the system gave no random bytes") as caught:
            call()
        assert caught.value.errno == errno.ENOSYS


def test_a_stand_in_for_urandom_is_called():
    code = """if True:
        import os, random
        os.urandom = lambda size: random.Random(size).randbytes(size)
        import nccsign
        first, second = (nccsign.PrivateKey.generate(randbytes=os.urandom) for _ in range(2))
        assert first.sign(b"") == second.sign(b"")
    """
    folder = Path(nccsign.__file__).parents[1]
    subprocess.run([sys.executable, "-c", code], cwd=folder, check=True)
