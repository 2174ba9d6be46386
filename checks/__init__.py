"""Checks that the library keeps secrets and survives bad input."""
