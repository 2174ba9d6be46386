"""Timing leakage of the kernels, by the dudect method of Reparaz, Balasch and Verbauwhede."""
