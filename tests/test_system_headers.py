"""Debian's libc6-dev: its headers compile, and mean what they mean to gcc."""

import re

import pytest

import c89
from tests.support import C89, require, run, run_c89, run_ok

# Each header that is refused, and the words by which its error names the feature.
REFUSED = {
    "complex.h": "_Complex",
    "fpu_control.h": "attribute 'mode'",
    "link.h": "__int128_t",
    "tgmath.h": "_Complex",
}
# gcc refuses these when they are included alone.
OBSOLETE = ("regexp.h", "sys/elf.h", "sys/vm86.h")


def public_headers():
    require("dpkg")
    listing = run_ok("dpkg", "--listfiles", "libc6-dev")
    names = re.findall(r"(?m)^/usr/include/(?:x86_64-linux-gnu/)?(.*\.h)$", listing)
    private = ("bits/", "gnu/", "finclude/", *OBSOLETE)
    return sorted({name for name in names if not name.startswith(private)})


def errors_in(text, folder):
    source = folder / "a.c"
    source.write_text(text)
    try:
        return c89.build([source], folder / "a.s", c89.Options(product="assembly")).messages
    except c89.CompileError as error:
        return error.messages


@pytest.mark.slow
@pytest.mark.parametrize("prelude", ["", "#define _GNU_SOURCE\n"], ids=["plain", "gnu"])
def test_each_header_compiles_alone(prelude, tmp_path):
    headers = public_headers()
    assert len(headers) > 200
    failed = [name for name in headers if errors_in(f"{prelude}#include <{name}>\n", tmp_path)]
    assert failed == list(REFUSED)


@pytest.mark.parametrize("prelude", ["", "#define _GNU_SOURCE\n"], ids=["plain", "gnu"])
def test_the_top_level_headers_compile_together(prelude, tmp_path):
    names = [name for name in public_headers() if "/" not in name and name not in REFUSED]
    assert len(names) > 100
    assert not errors_in(prelude + "".join(f"#include <{name}>\n" for name in names), tmp_path)


@pytest.mark.parametrize("name", REFUSED)
def test_a_refused_header_names_its_feature(name, tmp_path):
    first = errors_in(f"#include <{name}>\n", tmp_path)[0].text
    assert REFUSED[name] in first
    assert "not supported" in first


def test_gcc_refuses_the_obsolete_headers():
    require("gcc")
    for name in OBSOLETE:
        assert run("gcc", "-fsyntax-only", "-xc", "-", input=f"#include <{name}>\n").returncode == 1


HEADERS = """
    assert.h alloca.h fcntl.h float.h glob.h inttypes.h limits.h math.h pthread.h stdbool.h stdio.h
    stdlib.h linux/ip.h net/ethernet.h netinet/if_ether.h sys/epoll.h sys/inotify.h
    sys/socket.h sys/stat.h sys/types.h
""".split()
USES = r"""
#define LAYOUT(type) printf("%s %d %d\n", #type, (int)sizeof(type), (int)__alignof__(type))
#define QUOTE(name) #name
#define SPELL(name) QUOTE(name)
#define CLASSIFY(x) printf("%d %d %d %d %d\n", \
    fpclassify(x), isnormal(x), !!isnan(x), isinf(x), !!isless(x, 1))

int main(void)
{
    static double not_a_number = NAN;
    char *text = alloca(80);
    bool truth = 256;
    float scanned = 0;

    LAYOUT(struct epoll_event); LAYOUT(struct ether_header); LAYOUT(struct ethhdr);
    LAYOUT(struct iphdr); LAYOUT(struct inotify_event); LAYOUT(struct cmsghdr); LAYOUT(struct stat);
    LAYOUT(register_t); LAYOUT(off_t); LAYOUT(glob_t); LAYOUT(__pthread_unwind_buf_t); LAYOUT(bool);
    puts(SPELL(open) " " SPELL(stat) " " SPELL(_FILE_OFFSET_BITS));
    snprintf(text, 80, "%f %f %f %f %Lf", NAN, not_a_number, INFINITY, HUGE_VAL, HUGE_VALL);
    puts(text);
    sscanf("0x1p3s", "%as", &scanned);
    printf("%f %f %lld %lld\n", scanned, strtof("1.5", 0), strtoll("5000000000", 0, 10), LLONG_MAX);
    printf("%" PRId64 " %d %x\n", INT64_C(1) << 40, truth == true, __cpu_to_be32(0x01020304));
    CLASSIFY(-0.0); CLASSIFY(NAN); CLASSIFY(-HUGE_VALL); CLASSIFY(FLT_MIN); CLASSIFY(FLT_TRUE_MIN);
    CLASSIFY((double)FLT_TRUE_MIN); CLASSIFY(-DBL_TRUE_MIN); CLASSIFY(LDBL_TRUE_MIN);
    fflush(stdout);
    assert(!truth);
}
"""


@pytest.mark.parametrize(
    "flags", ["-D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64", "-D_XOPEN_SOURCE=500"]
)
def test_the_headers_mean_what_they_mean_to_gcc(flags, tmp_path):
    require("gcc")
    (tmp_path / "a.c").write_text("".join(f"#include <{name}>\n" for name in HEADERS) + USES)
    outcomes = []
    for compiler in (C89, "gcc"):
        run_ok(compiler, *flags.split(), "a.c", cwd=tmp_path)
        process = run(tmp_path / "a.out")
        outcomes.append((process.stdout, process.stderr))
    assert outcomes[0] == outcomes[1]
    assert "main: Assertion `!truth' failed" in outcomes[0][1]


OWN_DEFINITION = """\
#ifndef __GNUC__
#define __attribute__(x)
#endif
#include <stdio.h>
#include <sys/epoll.h>
struct own { char c; int i; } __attribute__((unused, __packed__));
void fail(void) __attribute__((noreturn, unheard_of(aligned)));
int main(void) { printf("%d %d", (int)sizeof(struct epoll_event), (int)sizeof(struct own)); }
"""


def test_a_program_defines_attributes_away_for_its_own_text_alone(tmp_path):
    (tmp_path / "a.c").write_text(OWN_DEFINITION)
    warnings = re.findall(r".*warning.*", run_c89("a.c", cwd=tmp_path).stderr)
    assert warnings == [
        "a.c:6:54: warning: 'packed' attribute ignored, "
        "because the program defines __attribute__ away [-Wattributes]"
    ]
    assert run_ok(tmp_path / "a.out") == "12 8"
