"""Coverage-guided fuzzing of verification and key loading, on two backends at once."""
