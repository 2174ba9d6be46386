"""The vector kernels, run on ranges: no lane overflows, and every contract holds."""
