"""Our objects in shared libraries, and in static and fixed-address programs. gcc does the links."""

import pytest

from tests.support import require, require_module

LIBRARY = """
    #include <string.h>
    int count = 1, tentative;
    int hook(void) { return 1; }
    __attribute__((visibility("hidden"))) int own_count = 100;
    __attribute__((visibility("hidden"))) int own(void) { return own_count; }
    const int limit = 1;
    int (*const table[])(void) = {hook, own};
    const char *const names[] = {"zero", "one"};
    __attribute__((aligned(256))) void *address_of_hook(void) { return (void *)hook; }
    void *address_of_strlen(void) { return (void *)strlen; }
    int total(int n) {
        tentative += ++count;
        switch (n) {
        case 0: return hook() + limit;
        case 1: return table[0]() + table[n]();
        case 2: return own();
        case 3: return strlen(names[n - 2]);
        }
        return 0;
    }
"""

PROGRAM = """
    #include <stdio.h>
    #include <string.h>
    extern int count;
    int tentative, total(int);
    void *address_of_hook(void), *address_of_strlen(void);
    #ifdef TAKES_OVER
    int own_count = 7;
    const int limit = 30;
    int hook(void) { return 20; }
    int own(void) { return 7; }
    #endif
    int hook(void);
    int main(void) {
        int n;
        for (n = 0; n < 4; n++)
            printf("%d ", total(n));
        printf("%d %d %d %d\\n", count, tentative, address_of_hook() == (void *)hook,
               address_of_strlen() == (void *)strlen);
        return 0;
    }
"""


@pytest.fixture(params=["x86_asm", "llvm"])
def compile_sources(request, project):
    require("gcc")
    if request.param == "llvm":
        require_module("llvmlite")
    project.write("library.c", LIBRARY)
    project.write("program.c", PROGRAM)
    flags = ["-c", "-O2", "-fcommon", "--check", f"--plugins={request.param}"]
    return lambda *words: project.c89(*flags, *words)


def link(project, *words):
    process = project.run("gcc", *words, "-Wl,--fatal-warnings,-z,text")
    assert process.returncode == 0, process.stderr


def test_a_program_takes_over_what_a_library_exports_and_nothing_else(compile_sources, project):
    compile_sources("-fPIC", "library.c")
    link(project, "-shared", "library.o", "-o", "library.so")
    compile_sources("-DTAKES_OVER", "program.c")
    for program in (
        ["program.o"],
        ["-fcommon", "-fno-pie", "-no-pie", "-DTAKES_OVER", "program.c"],
    ):
        link(project, *program, "./library.so")
        assert project.run("./a.out").stdout == "50 120 100 3 5 14 1 1\n"


def test_static_and_fixed_address_programs(compile_sources, project):
    compile_sources("library.c", "program.c")
    for kind in ("-static", "-no-pie"):
        link(project, kind, "program.o", "library.o")
        assert project.run("./a.out").stdout == "2 101 100 3 5 14 1 1\n"
    assert "00 T address_of_hook\n" in project.run("nm", "a.out").stdout


def test_without_pic_a_library_may_call_anything_and_use_others_data(compile_sources, project):
    source = """
        #include <stdio.h>
        static int calls;
        __attribute__((noinline)) int say(const char *text) { return fputs(text, stdout); }
        int main(void) { say("shared"); return calls++; }
    """
    project.write("plain.c", source)
    compile_sources("plain.c")
    link(project, "-shared", "plain.o", "-o", "plain.so")
    link(project, "./plain.so")
    assert project.run("./a.out").stdout == "shared"
