"""What the scripted agent writes."""

from tests.forge.scripted import Step, together, use
from tests.support import TESTS

SOURCE = "src/mine/__init__.py"
ALLOCATOR = (TESTS.parent / "examples" / "spill_everything.py").read_text()
STORES = "answer.edits.append(Edit(number, index + 1, stores))"
NO_STORES = "del stores"
FAULTY_ALLOCATOR = ALLOCATOR.replace(STORES, NO_STORES)

BOUNDARY_TESTS = {
    name: f"int printf(const char *, ...);\nint main(void) {{ int n = {value}; "
    f'printf("%d\\n", {expression}); return 0; }}\n'
    for name, value, expression in (
        ("quotient", -7, "n / 2"),
        ("shift", 1, "-3 * n << 0"),
        ("choice", 0, "n ? 1 : -3"),
        ("narrow", 253, "(signed char)n"),
    )
}


def boundary_tests(expected="-3\n"):
    files = {"refused.c": "int n = ; /* verify: refuse */\n"}
    for name, source in BOUNDARY_TESTS.items():
        files.update({f"{name}.c": source, f"{name}.out": expected})
    return together(
        *(use("write", path=f"tests/boundary/{name}", content=text) for name, text in files.items())
    )


def a_right_allocator():
    return [use("write", path=SOURCE, content=ALLOCATOR), boundary_tests(), Step("It spills all.")]
