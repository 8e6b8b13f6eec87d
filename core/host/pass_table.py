"""The passes that each -O level runs, in order. `--passes=` takes the place of a row."""

PASSES_AT_LEVEL: dict[int, list[str]] = {
    0: [],
    1: ["promote", "sccp", "clean_cfg", "dce"],
    2: ["promote", "sccp", "clean_cfg", "dce"],
}
