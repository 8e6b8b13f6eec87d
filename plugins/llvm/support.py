"""The few routines, in LLVM's text IR, that every module holds for its functions' sake.

LLVM drops those that are not called, and puts the rest in line.
"""

from __future__ import annotations

from typing import Final

# Every function has these, as #0. No name means anything to LLVM, and an access through a null
# pointer is made like any other. `mustprogress` is left out, so that endless loops stay.
_ATTRIBUTES: Final = 'nounwind uwtable null_pointer_is_valid "no-builtins"'

CHUNK: Final = 128
"""A larger block takes a loop, since LLVM would either unroll all of it or call the C library."""

# Gives back its value, but if `%hides`, by a way that the optimiser cannot follow.
_HIDE: Final = """\
define private TYPE @.llvm.hide.TYPE(TYPE %value, i1 %hides) alwaysinline #0 {
  %slot = alloca TYPE
  br i1 %hides, label %hidden, label %plain
hidden:
  store volatile TYPE %value, ptr %slot
  %unknown = load volatile TYPE, ptr %slot
  ret TYPE %unknown
plain:
  ret TYPE %value
}"""

# Its steps are volatile, so that the optimiser does not make them one call again.
_LOOP: Final = f"""\
define private void @.llvm.NAME(ptr %target, ptr %source, i64 %size) alwaysinline #0 {{
entry:
  br label %loop
loop:
  %done = phi i64 [0, %entry], [%next, %loop]
  %to = getelementptr i8, ptr %target, i64 %done
  %from = getelementptr i8, ptr %source, i64 %done
  call void STEP, i64 {CHUNK}, i1 true)
  %next = add i64 %done, {CHUNK}
  %is_last = icmp eq i64 %next, %size
  br i1 %is_last, label %end, label %loop
end:
  ret void
}}"""
_STEPS: Final = {
    "copy": "@llvm.memcpy.inline.p0.p0.i64(ptr %to, ptr %from",
    "clear": "@llvm.memset.inline.p0.i64(ptr %to, i8 0",
}

SUPPORT: Final = [
    *[_HIDE.replace("TYPE", type) for type in ("i32", "i64", "ptr")],
    *[_LOOP.replace("NAME", name).replace("STEP", step) for name, step in _STEPS.items()],
    "declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)",
    "declare void @llvm.memset.inline.p0.i64(ptr, i8, i64, i1)",
    *[
        f"declare {type} @llvm.{name}.{suffix}({type})"
        for name in ("fabs", "sqrt")
        for suffix, type in (("f32", "float"), ("f64", "double"), ("f80", "x86_fp80"))
    ],
    "declare void @llvm.va_start.p0(ptr)",
    "declare ptr @llvm.ptrmask.p0.i64(ptr, i64)",
]


def attributes(keeps_frame_pointers: bool) -> str:
    frame = ' "frame-pointer"="all"' if keeps_frame_pointers else ""
    return f"attributes #0 = {{ {_ATTRIBUTES}{frame} }}"
