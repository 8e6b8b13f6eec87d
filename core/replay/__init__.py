"""Saved requests: `reading` loads one, `soundness` checks it, and `playing` has it answered."""
