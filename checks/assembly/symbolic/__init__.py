"""Runs machine code on every input at once, to show that it is Keccak.

bits.py      bits as sums of unknowns
fips202.py   the permutation on such bits, from the standard
machine.py   a linked program, its memory, and the loop that runs it
aarch64.py, thumb.py, x86.py   the instructions that each machine's kernels use

An instruction without a rule fails the run. So does a branch, an address or a shift's distance that
depends on an unknown: a run that ends has taken the one path that all inputs take.
"""
