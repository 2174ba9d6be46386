"""The `nccsign` command."""

from __future__ import annotations

from collections.abc import Sequence

from nccsign._cli.arguments import parse
from nccsign._cli.report import ERROR, Failure, complain


def main(argv: Sequence[str] | None = None) -> int:
    try:
        options = parse(argv)
        status: int = options.run(options)
        return status
    except Failure as failure:
        complain(str(failure))
        return failure.status
    except KeyboardInterrupt:
        complain("interrupted")
    except Exception as error:  # Python's own status would be 1, which means a bad signature.
        complain(str(error) or type(error).__name__)
    return ERROR
