"""Write the tables in csrc/. Fails if a proof of their bounds does.

Each module or package here with a `files()` yields its headers: a path under csrc/, and the text.
"""

from __future__ import annotations

from pathlib import Path

from tools.generated import update

if __name__ == "__main__":
    update(Path(__file__).resolve().parent, __doc__)
