"""The passes that each -O level runs, in order. `--passes=` takes the place of a row."""

# fmt: off
PASSES_AT_LEVEL: dict[int, list[str]] = {
    0: [],
    1: ["promote", "sccp", "clean_cfg", "simplify", "dce"],
    2: [
        # Bring each function near its true size, for the inliner to judge.
        "promote", "clean_cfg", "simplify", "dce", "tail_recursion",
        "library_calls", "switch_tables", "effects", "inline", "statics",
        # Inlining lays bare more constants, and more addresses that never escape.
        "promote", "sccp", "clean_cfg",
        # Copied code passes its values through the stack, and its indices fold to constants.
        "thread_jumps", "unroll", "simplify",
        # Before simplify can join the loads of a struct's members again, they become values.
        "pack_structs", "promote", "gvn", "simplify", "dce", "clean_cfg",
        # Selects come late, because threading can do nothing with them.
        "if_convert", "licm", "simplify", "gvn",
        # Stepping pointers hide their objects from alias analysis, so they come last.
        "sink_stores", "induction", "dce", "clean_cfg",
    ],
}
# fmt: on
