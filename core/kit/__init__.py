"""Helpers for plugin authors. The built-in plugins use these and nothing else of `core`.

The public kit is the modules listed here, less the names that start with an underscore.

Numbers and control flow:
    float_arithmetic  IEEE 754 arithmetic on the bits of a format
    dominance         the dominator tree, for walks and constant-time queries
    frequencies       an estimate of how often each block and edge runs

The IR:
    ir_values         definitions, use counts, and replacing values
    ir_editing        making constants, changing edges, dropping and reordering blocks
    folding           the exact result of an operation on constants
    addresses         what a pointer is made from, and whether two accesses may overlap
    loop_writes       whether a loop may change a place in memory
    ir_copying        copies of code, and a way back to SSA form
    loops             which blocks run in every turn, and preheaders
    inner_loops       innermost loops of a plain shape, and their counters
    calls             whether a call means the definition in this module

Diagnostics:
    headers           the header that declares a well-known library name
    spelling          the name that a misspelt word was meant to be, for "did you mean"

Machine functions:
    liveness          the values live into and out of each block, and across each instruction
    intervals         lifetimes with holes, the positions that need a register, and hints
    interference      the interference graph, coalescing, and the way out of SSA form
    constraints       registers that meet one instruction's constraints
    rewriting         only `state.Plan` and `blocks.apply_plan`: from a colouring to an allocation
    parallel_moves    moves that act at once, as a sequence
    move_counts       the allocators' counters for `--stats`
"""
