"""The hashes' machine code: its answers, its manners towards its callers, and its timing."""
