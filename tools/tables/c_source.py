"""Writing C."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable


def include(*paths: str) -> str:
    return "".join(f'#include "{path}"\n' for path in paths)


def define(**values: object) -> str:
    return "".join(f"#define {name} {value}\n" for name, value in values.items())


def array(kind: str, name: str, values: Iterable[object]) -> str:
    items = [str(value) for value in values]
    body = textwrap.indent(textwrap.fill(", ".join(items) + ",", 96), "    ")
    return f"ALIGNED static const {kind} {name}[{len(items)}] = {{\n{body}\n}};\n"
