"""The Python API."""

import gc
import sys

import pytest

import c89


def test_build_gives_what_the_command_gives(project):
    project.c89("-O2", "--plugins=regalloc_linear", "a.c")
    output = project.folder / "from_python"
    options = c89.Options(level=2, plugins=["regalloc_linear"])
    result = c89.build([project.folder / "a.c"], output, options)
    assert result.outputs == [str(output)]
    assert output.read_bytes() == (project.folder / "a.out").read_bytes()
    assert [usage.plugin for usage in result.stats if usage.role == "regalloc"] == [
        "regalloc_linear"
    ]


def test_emit_is_returned(project):
    result = c89.build([project.folder / "a.c"], options=c89.Options(emit="lex"))
    assert result.printed.decode() == project.c89("--emit=lex", "a.c").stdout


def test_run(project):
    source = project.write(
        "echo.c", "main(n, v) char **v; { puts(v[1]); return getchar() + EXTRA; }"
    )
    process = c89.run([source], ["hi"], c89.Options(macros={"EXTRA": "1"}), stdin=b"A")
    assert (process.returncode, process.stdout) == (66, b"hi\n")


def test_errors_carry_their_messages(project):
    source = project.write("bad.c", "int f(void)\n{ return missing; }\n")
    with pytest.raises(c89.CompileError) as raised:
        c89.build([source], project.folder / "bad")
    (message,) = raised.value.messages
    assert (message.severity, message.file, message.line, message.column) == (
        "error",
        str(source),
        2,
        10,
    )
    assert str(raised.value) == str(message)


@pytest.mark.parametrize("options", [c89.Options(level=7), c89.Options(plugins=["nobody"])])
def test_bad_options(options, project):
    with pytest.raises(c89.UsageError, match="the choices are"):
        c89.build([project.folder / "a.c"], project.folder / "a", options)


def test_the_interpreter_is_left_as_it_was(project):
    limit = sys.getrecursionlimit()
    c89.build([project.folder / "a.c"], project.folder / "a")
    assert gc.isenabled()
    assert sys.getrecursionlimit() == limit


def test_every_public_name_is_there():
    assert [name for name in c89.__all__ if not hasattr(c89, name)] == []
    assert "lex_lark" in [plugin.name for plugin in c89.installed_plugins()]
    assert c89.schema("lex")["title"] == "c89 lex, version 1"
