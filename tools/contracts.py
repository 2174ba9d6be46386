"""Read prototypes and their contracts from a header, and write the C that checks each call."""

from __future__ import annotations

import re
from dataclasses import dataclass

PROTOTYPE = re.compile(
    r"^(?:(?:static|INLINE|KERNEL|typedef) )?(\w+)\s+(\w+)\(((?:[^()]|\([^()]*\))*)\)([^;{]*);",
    re.MULTILINE,
)
CLAUSE = re.compile(r"[A-Z_]+\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)")


@dataclass(frozen=True)
class Prototype:
    returns: str
    name: str
    parameters: str
    clauses: list[tuple[int, str]]  # With their lines. See csrc/common/contract.h.

    def checked(self, path: str | None) -> str:
        """A function that calls this one between its clauses, which keep their lines in `path`."""
        before: list[str] = []
        after: list[str] = []
        for line, clause in self.clauses:
            place = f'#line {line} "{path}"\n' if path else ""
            (after if clause.startswith("GIVES") else before).append(
                f"{place}    CHECK_{clause};\n"
            )
        arguments = ", ".join(re.findall(r"(\w+)(?:\[[^]]*\])?(?:,|$)", self.parameters))
        returns = self.returns != "void"
        return "".join(
            [
                f"INLINE {self.returns} checked_{self.name}({self.parameters}) {{\n",
                *before,
                f"    {f'const {self.returns} result = ' * returns}{self.name}({arguments});\n",
                *after,
                "    return result;\n" * returns,
                "}\n",
            ]
        )


def prototypes(header: str) -> list[Prototype]:
    header = re.sub(r"//.*", "", header)
    found = []
    for match in PROTOTYPE.finditer(header):
        returns, name, parameters, contract = match.groups()
        if CLAUSE.sub("", contract).strip():
            raise ValueError(f"the contract of {name} is not a row of clauses")
        clauses = [
            (header.count("\n", 0, each.start()) + 1, " ".join(each[0].split()))
            for each in CLAUSE.finditer(header, *match.span(4))
        ]
        found.append(Prototype(returns, name, " ".join(parameters.split()), clauses))
    return found


def checked_calls(kernels: list[Prototype], path: str | None = None) -> str:
    """From this text on, calls go through the checks. Its includer defines the CHECK_ macros."""
    return "".join(each.checked(path) for each in kernels) + "".join(
        f"#undef {each.name}\n#define {each.name}(...) CHECK_CALL({each.name}, __VA_ARGS__)\n"
        for each in kernels
    )
