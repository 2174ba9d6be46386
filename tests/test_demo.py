"""examples/demo.py runs, and reports every set."""

import runpy
from pathlib import Path

import nccsign


def test_demo(backend, monkeypatch, capsys):
    monkeypatch.setenv("NCCSIGN_BACKEND", backend)
    runpy.run_path(str(Path(__file__).parents[1] / "examples/demo.py"), run_name="__main__")
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    for each in nccsign.PARAMETER_SETS.values():
        sizes = map(str, (each.public_key_size, each.private_key_size, each.signature_size))
        assert [each.name, backend, *sizes, "accepted", "rejected"] in rows
