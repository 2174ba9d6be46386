"""The generator of csrc/tables/."""
