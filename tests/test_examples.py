"""The programs in examples/, and the examples in the API's pages and docstrings."""

import doctest
import re
import runpy
from pathlib import Path

import pytest

import nccsign
from nccsign import hybrid, kem
from nccsign._encryption import Cost

ROOT = Path(__file__).parents[1]
EXCHANGE = str(ROOT / "examples/signed_exchange.py")


def test_demo(backend, monkeypatch, capsys):
    monkeypatch.setenv("NCCSIGN_BACKEND", backend)
    runpy.run_path(str(ROOT / "examples/demo.py"), run_name="__main__")
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    for each in nccsign.PARAMETER_SETS.values():
        sizes = map(str, (each.public_key_size, each.private_key_size, each.signature_size))
        assert [each.name, backend, *sizes, "accepted", "rejected"] in rows
    for each in kem.PARAMETER_SETS.values():
        sizes = map(str, (each.public_key_size, each.private_key_size, each.ciphertext_size))
        altered = "rejected" if each.name.startswith("NTRU+") else "unrelated"
        assert [each.name, backend, *sizes, "agreed", altered] in rows


def test_the_signed_exchange_delivers_its_message(capsys):
    runpy.run_path(EXCHANGE, run_name="__main__")
    assert capsys.readouterr().out.endswith("Bob reads: Meet at noon.\n")


def test_the_signed_exchange_notices_tampering():
    make_offer, send, receive = map(runpy.run_path(EXCHANGE).get, ["make_offer", "send", "receive"])
    alice, bob, eve = (nccsign.PrivateKey.generate() for _ in range(3))
    key, offer, signature = make_offer(bob)
    with pytest.raises(nccsign.InvalidSignature):
        send(alice, bob.public_key(), make_offer(bob)[1], signature, b"")
    first, second = (send(alice, bob.public_key(), offer, signature, b"") for _ in range(2))
    with pytest.raises(nccsign.InvalidSignature):
        receive(key, alice.public_key(), first[0], second[1])
    claimed = eve.sign(runpy.run_path(EXCHANGE)["ANSWER"] + offer + first[0])
    with pytest.raises(kem.InvalidCiphertext):
        receive(key, eve.public_key(), first[0], claimed)


@pytest.mark.parametrize("module", [nccsign, kem, hybrid])
def test_help_opens_with_an_example_that_works(module):
    assert module.__doc__.splitlines()[2].startswith(">>> ")
    example = doctest.DocTestParser().get_doctest(module.__doc__, {}, module.__name__, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("page", ["api.md", "kem.md"])
def test_a_pages_examples_run_in_turn(page, monkeypatch):
    monkeypatch.setattr("nccsign._encryption.DEFAULT_COST", Cost(log_n=4, r=1, p=1))
    text, names = (ROOT / "docs" / page).read_text(encoding="utf-8"), {}
    for block in re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        exec(block, names)
    assert "key" in names


@pytest.mark.parametrize(("page", "module"), [("api.md", nccsign), ("kem.md", kem)])
def test_a_page_names_the_whole_api_with_its_sizes(page, module):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    members = [*dir(module.PrivateKey), *dir(module.PublicKey), *module.__all__]
    assert [name for name in members if name[0] != "_" and f"`{name}" not in text] == []
    for name, *sizes in module.PARAMETER_SETS.values():
        assert re.search(rf"`{re.escape(name)}`.* \| " + r" \| ".join(map(str, sizes)), text)
