"""Write the Cortex-M4's assembly and tables. Fails if a proof of their bounds does.

Each module or package here with a `files()` yields a path under csrc/ and its text, for each file.
"""

from __future__ import annotations

from pathlib import Path

from tools.generated import update

if __name__ == "__main__":
    update(Path(__file__).resolve().parent, __doc__)
