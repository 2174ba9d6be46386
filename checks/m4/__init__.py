"""Checks of the Cortex-M4's library, in emulators."""
