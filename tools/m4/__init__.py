"""Generators of the Cortex-M4's assembly and tables."""
