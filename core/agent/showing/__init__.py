"""The store, for people and as JSON."""
