"""One small project, `tally`, built as people would build it: with `CC=c89` and nothing else."""

import shutil

import pytest

from tests.support import C89, TESTS, require

REPORT = "2 values, norm 5, long 8\n"


@pytest.fixture
def tally(project):
    shutil.copytree(TESTS / "build_systems/tally", project.folder, dirs_exist_ok=True)
    for variable in ("MAKEFLAGS", "CFLAGS", "CPPFLAGS", "LDFLAGS"):
        project.environment.pop(variable, None)
    project.environment["CC"] = C89
    return project


def succeed(project, *command):
    process = project.run(*command)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def needs_the_library(project, program):
    """Whether the program, which must work, uses the shared library."""
    assert succeed(project, project.folder / program) == REPORT
    return "[libtally.so.1]" in succeed(project, "readelf", "-d", program)


def test_make_in_parallel_and_again_after_a_header_changes(tally):
    require("make")
    make = ["make", "-f", "plain.mk"]
    succeed(tally, *make, "-j3")
    assert not needs_the_library(tally, "tally")
    succeed(tally, *make, "--question")
    commands = succeed(tally, *make, "--dry-run", "--what-if=src/sums.h")
    assert [name for name in ("add", "norm", "main") if f"{name}.c" in commands] == ["add", "norm"]
    (tally.folder / "src/sums.h").unlink()
    succeed(tally, *make, "--dry-run")


@pytest.mark.slow
def test_autoconf_automake_and_libtool(tally):
    for tool in ("autoreconf", "automake", "libtoolize", "make"):
        require(tool)
    succeed(tally, "autoreconf", "--install")
    findings = succeed(tally, "./configure", f"--prefix={tally.folder}/installed")
    for expected in ("accepts -g... yes", "... gcc3", "to build shared libraries... yes"):
        assert expected in findings
    facts = set((tally.folder / "config.h").read_text().replace("#define", "\n").splitlines())
    assert {f" HAVE_{name} 1" for name in ("LIMITS_H", "SNPRINTF", "DECL_STRDUP")} <= facts
    assert {
        "/* #undef HAVE_ABSENT_H */",
        "/* #undef HAVE_ABSENT */",
        " HAVE_DECL_ABSENT 0",
    } <= facts
    succeed(tally, "make", "-j2", "install")
    assert needs_the_library(tally, "installed/bin/tally")
    assert not needs_the_library(tally, "installed/bin/tally-static")
    exported = succeed(tally, "nm", "--dynamic", "installed/lib/libtally.so")
    assert "tally_count" in exported
    assert "tally_squares" not in exported


@pytest.mark.slow
@pytest.mark.parametrize("has_toolchain_file", [False, True])
def test_cmake(has_toolchain_file, tally):
    require("cmake")
    require("make")
    if has_toolchain_file:
        file = tally.c89("-print-file-name=toolchain.cmake").stdout.strip()
        settings = [f"-DCMAKE_TOOLCHAIN_FILE={file}", "-DCMAKE_BUILD_TYPE=Release"]
    else:
        settings = ["-DMATH_LIBRARY:STRING=m"]
    findings = succeed(tally, "cmake", "-S.", "-Bout", *settings)
    assert "absent.h - not found" in findings
    assert "snprintf - found" in findings
    commands = succeed(tally, "cmake", "--build", "out", "--parallel", "2", "--verbose")
    assert needs_the_library(tally, "out/tally-shared")
    assert not needs_the_library(tally, "out/tally-static")
    assert not has_toolchain_file or all(flag in commands for flag in (" -O2 ", " -fPIC ", " -MD "))


@pytest.mark.slow
def test_ccache_hits_until_the_plugins_change(tally):
    require("ccache")
    tally.environment["CCACHE_DIR"] = str(tally.folder / "cache")
    tally.environment["CCACHE_COMPILERCHECK"] = "%compiler% --fingerprint"

    def compile_and_count():
        """The object and its rule, and the hits and the misses so far."""
        succeed(tally, "ccache", C89, "-Iinclude", "-MMD", "-c", "src/add.c", "-o", "add.o")
        made = [tally.folder / "add.o", tally.folder / "add.d"]
        contents = [path.read_bytes() for path in made]
        for path in made:
            path.unlink()
        counts = dict(map(str.split, succeed(tally, "ccache", "--print-stats").splitlines()))
        hits = int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"])
        return contents, (hits, int(counts["cache_miss"]))

    contents, counts = compile_and_count()
    assert counts == (0, 1)
    assert compile_and_count() == (contents, (1, 1))
    tally.environment["C89_PLUGINS"] = "regalloc_color"
    assert compile_and_count()[1] == (1, 2)
