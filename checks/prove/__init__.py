"""Proofs about the code that ships. `make prove` runs them."""
