"""Says what is missing, and which copy of the package is timed."""

from importlib.util import find_spec

import pytest

import nccsign

if not find_spec("pytest_benchmark"):
    raise pytest.UsageError('the benchmarks need pytest-benchmark: pip install ".[bench]"')


def pytest_report_header() -> str:
    return f"timing: {nccsign.__path__[0]}"
