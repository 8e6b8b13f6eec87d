"""The kinds of output, and the flags for the linker. Each plan goes through its checker."""

import pytest

from tests.support import require

USES_THE_RUNTIME = r"""
    #include <execinfo.h>
    #include <pthread.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    double cbrt(double);
    int depth(int n) { void *frames[32]; return n ? depth(n - 1) : backtrace(frames, 32); }
    void *leave(void *value) { pthread_exit(value); return 0; }
    void *linger(void *unused) { for (;;) pause(); return unused; }
    void bye(void) { puts("bye"); }
    int main(int count, char **words)
    {
        pthread_t thread;
        void *left, *cancelled;
        atexit(bye);
        pthread_create(&thread, 0, leave, "left");
        pthread_join(thread, &left);
        pthread_create(&thread, 0, linger, 0);
        pthread_cancel(thread);
        pthread_join(thread, &cancelled);
        printf("%s %d %d %g ", (char *)left, cancelled == PTHREAD_CANCELED, depth(5) - depth(0),
               cbrt(count * 8.0));
        return 0;
    }
"""
BARE_START = """
    .globl begin
begin:
    call main
    movl %eax, %edi
    movl $60, %eax
    syscall
    .section .note.GNU-stack,"",@progbits
"""


def elf(project, flags, file="a.out"):
    return project.run("readelf", "-W", flags, file).stdout


def test_the_runtime_works_in_each_kind_of_executable(cc, project):
    project.write("a.c", USES_THE_RUNTIME)
    cc("-c", "-pthread", "a.c")
    for flag, is_relocatable, has_loader in (
        ("-pie", True, True),
        ("-no-pie", False, True),
        ("-static", False, False),
        ("-static-pie", True, False),
    ):
        assert cc("--check", "-pthread", flag, "a.o", "-lm").stderr == ""
        assert project.run("./a.out").stdout == "left 1 5 2 bye\n", flag
        headers = elf(project, "-hld")
        assert (" DYN " in headers, "INTERP" in headers) == (is_relocatable, has_loader)
        assert "libgcc_s" not in headers


def test_a_library_is_loaded_calls_back_and_is_unloaded(cc, project):
    library = """
        int atexit(void (*)(void)), puts(const char *), from_host(void);
        int value = 40;
        static void bye(void) { puts("library ends"); }
        int start(void) { atexit(bye); return value + from_host(); }
    """
    host = r"""
        #include <dlfcn.h>
        #include <stdio.h>
        int from_host(void) { return 2; }
        int main(void)
        {
            void *library = dlopen("./plugin.so", RTLD_NOW);
            if (!library) return 1;
            ++*(int *)dlsym(library, "value");
            printf("%d\n", ((int (*)(void))dlsym(library, "start"))());
            dlclose(library);
            return puts("host ends") < 0;
        }
    """
    project.write("plugin.c", library)
    project.write("a.c", host)
    cc("--check", "-O2", "-fPIC", "-shared", "plugin.c", "-o", "plugin.so")
    cc("-c", "a.c")
    cc("--check", "-rdynamic", "-s", "a.o", "-ldl")
    assert project.run("./a.out").stdout == "43\nlibrary ends\nhost ends\n"
    assert ".symtab" not in elf(project, "-S")
    cc("a.o")
    assert project.status_of() == 1


def test_an_object_made_without_fpic_fits_a_library_that_gcc_uses(cc, project):
    require("gcc")
    project.write("b.c", "int n; int get(void) { return n; } void *self(void) { return get; }")
    user = (
        "extern int n; int get(); void *self(); main() { n = 7; return get() * (self() == get); }"
    )
    project.write("a.c", user)
    cc("-O2", "-c", "b.c")
    cc("-shared", "b.o", "-soname", "libb.so", "-o", "libb.so")
    project.run("gcc", "-fno-pie", "-no-pie", "a.c", "-L.", "-lb", "-Wl,-rpath,$ORIGIN")
    assert project.status_of() == 7


@pytest.mark.parametrize("kind", ["-pie", "-static"])
def test_gccs_objects_find_their_support(kind, cc, project):
    require("gcc")
    theirs = """
        static int total;
        __attribute__((constructor)) static void first(void) { total = 30; }
        static void add(int *n) { total += *n; }
        static void scope(int (*f)(int)) { __attribute__((cleanup(add))) int n = 2; f(0); }
        int sum(int (*f)(int)) { volatile __int128 a = 20, b = 2; scope(f); return total + a / b; }
    """
    project.write("b.c", theirs)
    project.write("a.c", "int sum(), abs(); int main(void) { return sum(abs); }")
    project.run("gcc", "-c", "-fexceptions", "b.c")
    cc("--check", kind, "a.c", "b.o")
    assert project.status_of() == 42


def test_hidden_visibility_and_version_scripts(cc, project):
    project.write("b.c", "int kept(void) { return 1; } int dropped(void) { return 2; }")
    project.write("b.map", "V1 { global: kept; local: *; };")
    cc("-shared", "b.c", "-Wl,--version-script=b.map,-soname,libb.so.1", "-z", "now", "-o", "b.so")
    listing = elf(project, "-ds", "b.so").split(".symtab")[0]
    assert all(word in listing for word in ("kept@@V1", "[libb.so.1]", "BIND_NOW"))
    assert "dropped" not in listing
    cc("-shared", "-fvisibility=hidden", "b.c", "-o", "b.so")
    assert "kept" not in elf(project, "--dyn-syms", "b.so")


def test_linker_words_keep_their_place(cc, project, monkeypatch):
    for name in ("one", "two", "three"):
        project.write(f"{name}.c", f"int {name};")
        cc("-c", f"{name}.c")
        project.run("ar", "rc", f"lib{name}.a", f"{name}.o")
    monkeypatch.setenv("LIBRARY_PATH", str(project.folder))
    words = "a.c -Wl,--whole-archive -lone -Xlinker --no-whole-archive -ltwo -lthree -u three"
    cc("--check", *words.split())
    assert {"one", "two", "three"} & set(project.run("nm", "a.out").stdout.split()) == {
        "one",
        "three",
    }


@pytest.mark.parametrize("script", [["-T", "my script.ld"], ["-Wl,--script=my script.ld"]])
def test_a_script_of_ones_own_without_the_c_library(script, cc, project):
    project.write("start.s", BARE_START)
    layout = "ENTRY(begin) SECTIONS { . = 0x7000000; .code : { *(.text*) } /DISCARD/ : { *(*) } }"
    project.write("my script.ld", layout)
    cc("--check", "-nostdlib", "-static", "-Wl,--build-id=none", *script, "a.c", "start.s")
    assert project.status_of() == 42
    assert " .code " in elf(project, "-S")
    assert " 0000000007000000 " in elf(project, "-S")


def test_a_script_of_ones_own_with_the_c_library(cc, project):
    usual = project.run("ld", "-pie", "--verbose").stdout.split("=" * 50)[1]
    project.write("usual.ld", usual + "answer = 42;")
    project.write("a.c", "int atexit(); void f(void) {} int main(void) { return 42 + atexit(f); }")
    cc("--check", "-Tusual.ld", "a.c")
    assert project.status_of() == 42
    assert "A answer" in project.run("nm", "a.out").stdout


def test_leaving_out_parts_of_the_runtime(cc, project):
    project.write("b.c", "void _exit(int); void begin(void) { _exit(9); }")
    cc("--check", "-nostartfiles", "-e", "begin", "b.c")
    assert project.status_of() == 9
    assert "__libc_start_main" in cc("-nodefaultlibs", "a.c", status=1).stderr
    cc("--check", "-nodefaultlibs", "a.c", "-lc")
    assert project.status_of() == 42


def test_a_partial_link_and_common_symbols(cc, project):
    project.write("a.c", "int n; void set(void); int main(void) { set(); return n; }")
    project.write("b.c", "int n; void set(void) { n = 5; }")
    assert "multiple definition" in cc("a.c", "b.c", status=1).stderr
    cc("--check", "-fcommon", "-r", "a.c", "b.c", "-o", "both.o")
    assert " REL " in elf(project, "-h", "both.o")
    cc("both.o")
    assert project.status_of() == 5


def test_another_linker(cc, project):
    require("ld.gold")
    cc("--check", "-fuse-ld=gold", "a.c")
    assert project.status_of() == 42
    assert "gold-version" in elf(project, "-S")


def test_a_question_for_the_linker(cc, project):
    assert cc("-Wl,--version").stdout.startswith("GNU ld")
    assert project.files() == ["a.c"]
