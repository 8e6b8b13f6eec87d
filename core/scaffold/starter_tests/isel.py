from pathlib import Path

import c89

PLUGIN = "starter"

# Six values live across a call need every register that a call spares.
CROWDED = """
void pause(void);
long f(long a, long b, long c, long d, long e, long f) { pause(); return a * b + c * d + e * f; }
"""


def assembly_with(plugin_options: dict[str, str], folder: Path) -> str:
    source, output = folder / "a.c", folder / "a.s"
    source.write_text(CROWDED)
    options = c89.Options(
        plugins=[PLUGIN], plugin_options=plugin_options, level=2, product="assembly"
    )
    c89.build([source], output, options)
    return output.read_text()


def test_the_reserved_register_is_never_used(tmp_path: Path) -> None:
    assert "%r15" not in assembly_with({}, tmp_path)


def test_another_can_be_reserved(tmp_path: Path) -> None:
    assembly = assembly_with({f"{PLUGIN}.reserved": "r12"}, tmp_path)
    assert "%r12" not in assembly
    assert "%r15" in assembly
