"""Instruction counts and modelled cycles on aarch64, from any Linux host."""
