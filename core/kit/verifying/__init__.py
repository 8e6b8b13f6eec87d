"""Verdicts from trials, and blame by experiment, for both built-in verifiers. Internal."""
