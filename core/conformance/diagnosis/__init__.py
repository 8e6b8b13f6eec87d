"""Turns a fault into a finding: shrunk, saved, and with a command that has been seen to show it."""
