"""Finding, selecting, calling and checking plugins, and the pipeline that strings them together."""
