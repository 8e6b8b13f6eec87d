"""The Python API."""

import gc
import io
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout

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


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (c89.Options(include_directories="include"), "takes a list"),
        (c89.Options(macros={"SIZE": 4}), "must be a string"),
    ],
)
def test_mistyped_options(options, expected, project):
    with pytest.raises(c89.UsageError, match=expected):
        c89.build([project.folder / "a.c"], project.folder / "a", options)


def test_main_writes_to_replaced_streams(project):
    source = project.write("bad.c", "int *p;\nchar *f(void) { return p; }\n")
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as errors:
        assert c89.main(["-S", "-o-", str(source)]) == 0
    assert "f:" in output.getvalue()
    assert "warning" in errors.getvalue()


def test_builds_from_several_threads(project):
    source = project.write("value.c", "int main(void) { return VALUE; }")

    def status(value):
        return c89.run([source], options=c89.Options(macros={"VALUE": str(value)})).returncode

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(status, range(3))) == [0, 1, 2]
