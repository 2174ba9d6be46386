"""Runs the Cortex-M4's assembly, as it is committed, with a range in place of each datum."""
