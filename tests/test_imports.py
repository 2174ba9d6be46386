"""Imports go one way: no module reaches itself, at the top or inside a function."""

import ast
import shutil
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import nccsign
from nccsign import _sets, hybrid, kem
from nccsign._backends import find_backend, listed

PACKAGE = Path(nccsign.__file__).parent


def imports_of(folder):
    """Each module, and the modules of the package that it imports anywhere in its text."""
    paths = {
        ".".join(path.relative_to(folder.parent).with_suffix("").parts): path
        for path in folder.rglob("*.py")
    }
    modules = {name.removesuffix(".__init__") for name in paths}
    graph = {}
    for name, path in paths.items():
        found = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {each.name for each in node.names}
            elif isinstance(node, ast.ImportFrom):
                start = name.split(".")[: -node.level]
                source = ".".join(filter(None, [*start, node.module]))
                members = {f"{source}.{each.name}" for each in node.names}
                found |= {each if each in modules else source for each in members}
        graph[name.removesuffix(".__init__")] = found & modules
    return graph


def circle_in(folder):
    try:
        TopologicalSorter(imports_of(folder)).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_no_modules_import_each_other():
    assert circle_in(PACKAGE) is None


@pytest.mark.parametrize(
    "planted",
    [
        "import nccsign._keys",
        "def later():\n    from nccsign import _pem",
        "def later():\n    from nccsign import PublicKey",
        "if False:\n    from .kem import PublicKey",
    ],
)
def test_a_planted_circle_is_found(planted, tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "nccsign", ignore=shutil.ignore_patterns("*.so"))
    with (copy / "_sets.py").open("a") as leaf:
        leaf.write(planted)
    assert "nccsign._sets" in circle_in(copy)


def test_the_sets_are_a_leaf():
    graph = imports_of(PACKAGE)
    assert graph["nccsign._sets"] == {"nccsign._types", "nccsign._wording"}
    assert not graph["nccsign._types"] | graph["nccsign._wording"]


@pytest.mark.parametrize(
    ("family", "library", "entry"),
    [(_sets.SIGNING, "sign", "nccsign_set_info"), (_sets.KEMS, "kem", "nccsign_kem_set")],
)
def test_the_leaf_lists_the_sets_as_c_does(backend, family, library, entry):
    c, fields = find_backend(backend, library), family.sets[0]._fields[1:]
    assert list(family.sets) == [
        (c.ffi.string(each.name).decode(), *(getattr(each, field) for field in fields))
        for each in listed(getattr(c.lib, entry))
    ]


def test_no_public_signature_has_any():
    """`make lint` has pyright find missing types, but it counts a written Any as known."""
    functions = []
    for package in nccsign, kem, hybrid:
        for public in map(vars(package).get, package.__all__):
            names = [n for n in dir(public) if n == "__init__" or not n.startswith("_")]
            members = [getattr(public, name) for name in names] if isinstance(public, type) else []
            functions += [getattr(each, "fget", each) for each in (public, *members)]
    hints = [
        str(hint) for each in functions for hint in getattr(each, "__annotations__", {}).items()
    ]
    assert len(hints) > 150
    assert not [hint for hint in hints if "Any" in hint and not hint.startswith("('_")]
