"""Assembly output. Start at `part`."""
