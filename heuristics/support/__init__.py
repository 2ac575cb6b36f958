"""What the rest of the package shares: numbers, typed text, messages and tables."""
