"""The part of `isel` that runs several turns of a loop at once, in the lanes of SSE2 registers."""
