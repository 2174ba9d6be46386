import sys

import pytest

from checks.builds import label
from tools.cbuild import ROOT

sys.path.append(str(ROOT / "tests"))  # The sanitizers rerun some of those tests.


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "keccak: set on some of those tests; no effect here")


def pytest_make_parametrize_id(val: object) -> str | None:
    return label(val)
