"""Firmware for the Cortex-M4: building it, running it, and modelling what it costs."""
