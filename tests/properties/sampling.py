"""How many samples the property tests draw. `C89_SAMPLES=20` draws twenty times as many."""

import os

_SCALE = int(os.environ.get("C89_SAMPLES", "1"))


def seeds(count):
    return range(count * _SCALE)
