"""Benchmarks: `pytest bench` for a side-by-side table, `python -m bench` for the full report."""
