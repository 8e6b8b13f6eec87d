"""What the default dialect does not support is refused by name, and never dropped in silence."""

import pytest

from tests.support import C89, run, run_ok

COMMON_HEADERS = """
    arpa/inet.h dirent.h dlfcn.h fcntl.h ifaddrs.h net/if.h netdb.h netinet/in.h
    netinet/tcp.h poll.h pthread.h regex.h sched.h semaphore.h setjmp.h signal.h stdio.h stdlib.h
    sys/ioctl.h sys/mman.h sys/ptrace.h sys/resource.h sys/socket.h sys/stat.h sys/un.h sys/wait.h
    termios.h ucontext.h unistd.h
""".split()


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('void f(void) { _Pragma("pack(1)"); }\n', "'_Pragma' is"),
        ('_Pragma("once")\nint a;\n', "'_Pragma' is"),
        ('void f(void) { _Static_assert(0, "no"); }\n', "'_Static_assert' is"),
        ("int f(int a) { return _Alignof(a); }\n", "'_Alignof' is"),
        ('void f(void) { asm("nop"); }\n', "'asm' is"),
        ("double f(double _Complex);\n", "'_Complex' is"),
        ("void f(unsigned __int128);\n", "'__int128' is"),
        ("_Float128 wide;\n", "'_Float128' is"),
        ("__builtin_va_list list;\n", "'__builtin_va_list' is"),
        ("int a<:2:>;\n", "digraphs are"),
        ("void f(void) <% %>\n", "digraphs are"),
        ("%:define A\n", "digraphs are"),
        ("int f(int *a) { return a<:0:>; }\n", "digraphs are"),
    ],
)
def test_refused_by_name(source, complaint, tmp_path):
    (tmp_path / "a.c").write_text(source)
    process = run(C89, "-c", "a.c", cwd=tmp_path)
    assert process.returncode == 1
    assert f"error: {complaint} not supported" in process.stderr


def test_common_headers_ask_for_no_attribute_that_matters(tmp_path):
    includes = "".join(f"#include <{header}>\n" for header in COMMON_HEADERS)
    body = (
        "int main(void) { return sizeof(struct sockaddr_in) != 16 || sizeof(siginfo_t) != 128; }\n"
    )
    (tmp_path / "a.c").write_text(includes + body)
    run_ok(C89, "run", "-D_GNU_SOURCE", "a.c", cwd=tmp_path)
