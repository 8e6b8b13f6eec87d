"""The cc flags, the files made, and `c89 run`."""

import sys
from pathlib import Path

import pytest

from tests.support import C89, require

PRINTS_VALUE = '#include <stdio.h>\nint main(void) { printf("%d\\n", VALUE); return 0; }\n'


def test_default_output_names(project):
    project.write("src/b.c", "int b;")
    project.c89("-c", "a.c", "src/b.c")
    project.c89("-S", "a.c")
    project.c89("a.o", "b.o")
    assert project.files() == ["a.c", "a.o", "a.out", "a.s", "b.o", "src"]
    assert project.status_of() == 42


def test_assembly_is_what_as_takes(project):
    project.write("a.s", project.c89("-S", "-o", "-", "a.c").stdout)
    project.run("as", "a.s", "-o", "a.o")
    project.c89("a.o", "-oprogram")
    assert project.status_of("program") == 42


def test_preprocessed_output_compiles(project):
    project.write("a.c", PRINTS_VALUE)
    expanded = project.c89("-E", "-DVALUE=5", "a.c").stdout
    assert "VALUE" not in expanded
    project.write("again.c", expanded)
    assert project.c89("run", "again.c").stdout == "5\n"


@pytest.mark.parametrize(
    ("flags", "printed"),
    [
        (["-DVALUE"], "1"),
        (["-D", "VALUE=2+3"], "5"),
        (["-DF(x)=x*x", "-DVALUE=F(4)"], "16"),
        (["-DVALUE=1", "-UVALUE", "-DVALUE=9"], "9"),
        (["-DVALUE=__c89__+__STDC__"], "2"),
    ],
)
def test_macros(flags, printed, project):
    project.write("a.c", PRINTS_VALUE)
    assert project.c89("run", *flags, "a.c").stdout == f"{printed}\n"


def test_undefining(project):
    project.write(
        "a.c", "#if defined A || defined __linux__ || defined __GNUC__\n#error\n#endif\nint a;\n"
    )
    project.c89("-c", "-DA", "-U", "A", "-U__linux__", "a.c")
    project.c89("-c", "-UA", "-DA", "-U__linux__", "a.c", status=1)


def test_date_follows_source_date_epoch(project):
    project.environment["SOURCE_DATE_EPOCH"] = "97445"
    project.write("a.c", "__DATE__ __TIME__\n")
    assert '"Jan  2 1970" "03:04:05"' in project.c89("-E", "a.c").stdout


def test_include_directories_in_order(project):
    project.write("inc/value.h", "#define VALUE 1\n")
    project.write("other/value.h", "#define VALUE 2\n")
    project.write("a.c", "#include <value.h>\n" + PRINTS_VALUE)
    assert project.c89("run", "-Iinc", "-I", "other", "a.c").stdout == "1\n"
    assert project.c89("run", "-Iother", "-Iinc", "a.c").stdout == "2\n"


def test_sources_objects_archives_and_libraries(project):
    for name, value in (("one", 1), ("two", 2), ("four", 4), ("eight", 8)):
        project.write(f"{name}.c", f"int {name}(void) {{ return {value}; }}")
    project.write(
        "a.c", "double cbrt(); main() { return one() + two() + four() + eight() + cbrt(4096.0); }"
    )
    project.c89("-c", "two.c", "four.c", "eight.c")
    (project.folder / "lib").mkdir()
    project.run("ar", "rcs", "four.a", "four.o")
    project.run("ar", "rcs", "lib/libeight.a", "eight.o")
    project.c89("a.c", "one.c", "two.o", "four.a", "-L", "lib", "-leight", "-l", "m")
    assert project.status_of() == 31


def test_atexit(project):
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        void bye(void) { puts("bye"); }
        int main(void) { atexit(bye); }
    """
    project.write("a.c", source)
    assert project.c89("run", "a.c").stdout == "bye\n"


def test_the_executable_is_position_independent_with_no_executable_stack(project):
    project.c89("a.c")
    headers = project.run("readelf", "-hlWd", "a.out").stdout
    assert "DYN" in headers
    assert "TEXTREL" not in headers
    assert "RWE" not in headers


def test_shared_code_links_into_a_library(project):
    require("gcc")
    project.write(
        "lib.c",
        "int base = 40; int get(void) { return base; } int more(void) { return get() + 2; }",
    )
    project.write(
        "a.c", "extern int base; int more(void); int main(void) { base = 5; return more(); }"
    )
    project.c89("-O2", "-fPIC", "-c", "lib.c")
    assert project.run("gcc", "-shared", "lib.o", "-o", "libmore.so").returncode == 0
    project.c89("a.c", "-L.", "-lmore")
    project.environment["LD_LIBRARY_PATH"] = "."
    assert project.status_of() == 7


def test_warnings_and_dialects(project):
    project.write("a.c", "int *p;\nchar *f(void) { return p; }\n")
    assert "\na.c:2:24: warning: " in project.c89("-c", "a.c").stderr
    assert project.c89("-c", "-w", "a.c").stderr == ""
    assert "\na.c:2:24: error: " in project.c89("-c", "-pedantic-errors", "a.c", status=1).stderr


@pytest.mark.parametrize("standard", ["-std=c89", "-std=c90", "-ansi"])
def test_extensions_are_refused_only_in_the_strict_dialect(standard, project):
    project.write("a.c", "long long wide;\n")
    assert project.c89("-c", "-pedantic-errors", "a.c").stderr == ""
    assert project.c89("-c", standard, "a.c").stderr == ""
    assert "long long" in project.c89("-c", standard, "-pedantic-errors", "a.c", status=1).stderr


def test_falling_off_main(project):
    project.write("a.c", "int five(void) { return 5; }\nint main(void) { five(); }\n")
    assert project.c89("run", "a.c").stderr == ""
    assert "warning" in project.c89("-std=c89", "a.c").stderr


def test_an_error_leaves_the_old_output_alone(project):
    project.write("a.out", "precious")
    project.write("bad.c", "int x = ;\n")
    project.write("lost.c", "int lost(void); int main(void) { return lost(); }\n")
    assert project.c89("a.c", "bad.c", status=1).stderr.startswith("bad.c:1:9: error: ")
    assert "undefined reference to `lost'" in project.c89("lost.c", status=1).stderr
    assert (project.folder / "a.out").read_text() == "precious"
    assert project.files() == ["a.c", "a.out", "bad.c", "lost.c"]


@pytest.mark.parametrize(
    ("words", "status", "expected"),
    [
        ([], 2, "no input files"),
        (["absent.c"], 1, "absent.c: no such file"),
        (["a.c", "-o"], 2, "-o needs a value"),
        (["a.c", "-o", ""], 2, "-o needs a value"),
        (["-"], 2, "-E or -x required"),
        (["a.c", "--emit=backend"], 2, "nothing plays that role"),
        (["a.c", "-Q"], 2, "unknown flag '-Q'"),
        (["a.c", "-std=c88"], 2, "unknown standard 'c88'"),
        (["a.c", "-o", "a.c"], 2, "would overwrite the input"),
        (["a.c", "-o", "absent/a"], 1, "cannot write 'absent/a'"),
        (["-c", "a.c", "b/a.c", "-o", "a.o"], 2, "-o names one file"),
        (["-c", "a.c", "b/a.c"], 2, "would have the same name"),
        (["a.c", "--format=json"], 2, "--format goes with --emit"),
        (["b"], 1, "this is a folder"),
        (["run", "-c", "a.c"], 2, "cannot stop at -c"),
    ],
)
def test_bad_command_lines(words, status, expected, project):
    project.write("b/a.c", "int b;")
    assert expected in project.c89(*words, status=status).stderr
    assert project.files() == ["a.c", "b"]


def test_writing_to_a_device(project):
    project.c89("a.c", "-o", "/dev/null")
    assert Path("/dev/null").is_char_device()


def test_no_other_compiler_is_needed(project):
    project.keep_only()
    assert "install binutils" in project.c89("a.c", status=1).stderr
    project.keep_only("as", "ld")
    project.c89("a.c")
    assert project.status_of() == 42


@pytest.mark.parametrize("arguments", [["one", "-two"], ["--", "one", "-two"]])
def test_run_passes_arguments_input_and_status(arguments, project):
    source = """
        #include <stdio.h>
        int main(int n, char **v) { printf("%s %s %c", v[1], v[2], getchar()); return n; }
    """
    project.write("a.c", source)
    assert project.c89("run", "a.c", "-O2", *arguments, input="x", status=3).stdout == "one -two x"
    assert project.files() == ["a.c"]


def test_run_reports_a_signal(project):
    project.write("a.c", "#include <stdlib.h>\nint main(void) { abort(); }")
    assert "Aborted" in project.c89("run", "a.c", status=134).stderr


@pytest.mark.parametrize(
    "command", [[C89 + "cc"], [sys.executable, "-m", "c89"]], ids=["c89cc", "module"]
)
def test_other_names(command, project):
    assert project.run(*command, "run", "a.c").returncode == 42


def test_version_and_help(project):
    project.environment["C89_PURE"] = "1"
    assert project.c89("--version").stdout.endswith("(pure Python)\n")
    for words in (["--help"], ["run", "--help"]):
        assert "--save-requests" in project.c89(*words).stdout


def test_the_gates_errors_and_the_preprocessors_come_in_source_order(project):
    project.write("a.c", "#define 1\n#nonsense\n#define 3\n#nonsense\n")
    lines = project.c89("-fno-diagnostics-show-caret", "a.c", status=1).stderr.splitlines()
    assert [line.split(":")[1] for line in lines] == ["1", "2", "3", "4"]
