"""What it costs to cross from Python into C and back."""
