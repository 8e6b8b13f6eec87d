"""The way back into SSA form: from a register for each web to a complete, right `Allocation`.

An allocator need only make a `state.Plan` and call `blocks.apply_plan`. The plan may ignore
clobbers and constraints, and need keep no register spare; a poor plan costs moves, never rightness.

The rewriter walks the blocks in reverse postorder and tracks what each register holds:

- A value is defined in its planned register. One without borrows a register, while it can.
- A value in the way of a clobber or a constraint steps aside, to a free register or to its slot,
  and comes back when it is next used. So a call costs nothing on the paths that avoid it.
- Where paths join, values are in their planned registers or in their slots.
- A value is stored where it steps aside, or once where it is defined if that is less often.
"""
