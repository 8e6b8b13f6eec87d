"""Files as editors save them give the same program, and the same places, as clean ones."""

import re

from tests.support import run_c89, run_ok

HEADER = b"""\
#ifndef FORM_H
#define FORM_H
#define SUM(a, b) \\
    ((a) + (b)) // to the end of the line
/* two
   lines */ enum { HEADER_LINE = __LINE__ };
#endif
"""
SOURCE = b"""\
#include "NAME.h"
#include "NAME.h"
int printf(const char *, ...);
#if 0
skipped
#else
void NAME(void) {
    printf("%d %d %d %s\\n", HEADER_LINE, __LINE__, SUM(1,
        2), "one\\
line");
}
#endif
"""
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def mixed_line_ends(text):
    lines = text.splitlines()
    return b"".join(line + (b"\r", b"\r\n", b"\n")[index % 3] for index, line in enumerate(lines))


FORMS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "cr": lambda text: text.replace(b"\n", b"\r"),
    "mixed": mixed_line_ends,
    "bom": lambda text: BYTE_ORDER_MARK + text,
    "form_feeds": lambda text: b"\f" + re.sub(rb"(?<=[;}])\n", b"\f\n\f", text),
    "no_last_newline": lambda text: text.removesuffix(b"\n"),
    "ctrl_z": lambda text: text + b"\x1a",
    "ctrl_z_in_last_line": lambda text: text.removesuffix(b"\n") + b"\x1a",
    "ctrl_z_padding": lambda text: text + b"\x1a\x1a\x1a\r\n",
    "windows": lambda text: BYTE_ORDER_MARK + text.replace(b"\n", b"\r\n") + b"\x1a",
}


def write_forms(folder, header, source):
    for name, save in FORMS.items():
        (folder / f"{name}.h").write_bytes(save(header))
        (folder / f"{name}.c").write_bytes(save(source.replace(b"NAME", name.encode())))
    return [f"{name}.c" for name in FORMS]


def test_every_form_gives_the_same_program(tmp_path):
    sources = write_forms(tmp_path, HEADER, SOURCE)
    calls = "".join(f"void {name}(void); {name}();" for name in FORMS)
    (tmp_path / "main.c").write_text(f"int main(void) {{ {calls} }}")
    assert run_c89("--check", "main.c", *sources, cwd=tmp_path).stderr == ""
    assert run_ok(tmp_path / "a.out") == "6 8 3 oneline\n" * len(FORMS)


def test_every_form_is_strictly_conforming(tmp_path):
    sources = write_forms(
        tmp_path, HEADER.replace(b"// to", b"/* to").replace(b"line\n", b"*/\n"), SOURCE
    )
    assert run_c89("-std=c89", "-pedantic-errors", "-S", *sources, cwd=tmp_path).stderr == ""


def test_every_form_gives_the_same_lines_and_columns(tmp_path):
    source = b'int a = first;\n#include "NAME.h"\n/*\n*/ int c = \\\n  third;\n'
    sources = write_forms(tmp_path, b"int b = second;\n", source)
    sources.remove("form_feeds.c")
    errors = run_c89("-S", *sources, cwd=tmp_path, status=1).stderr
    places = re.findall(r"(?m)^(\S+): error: '(\w+)' undeclared.*\n.*\| (.*)", errors)
    for stem in [name.removesuffix(".c") for name in sources]:
        assert sorted(place for place in places if place[0].startswith(f"{stem}.")) == [
            (f"{stem}.c:1:9", "first", "int a = first;"),
            (f"{stem}.c:5:3", "third", "  third;"),
            (f"{stem}.h:1:9", "second", "int b = second;"),
        ]


def test_bytes_in_comments_and_strings_are_kept(tmp_path):
    upper_half = bytes(range(0x80, 0x100))
    typeset = "\u201cd\xe9j\xe0\xa0vu\u201d \u2013 \u200b\ufeff\u2028\U0001f600".encode()
    payload = upper_half + typeset + b"\x1a\f"
    (tmp_path / "b.h").write_bytes(b'// %s\n#define TEXT "%s"\n' % (payload, payload))
    (tmp_path / "a.c").write_bytes(
        b'#include <stdio.h>\n#include "b.h"\n#define QUOTE(x) #x\n#if 0\n%s\n#endif\n'
        b'int main(void) { /* %s */ fputs(TEXT "%s" QUOTE(%s), stdout); }\n'
        % (payload, payload, payload, typeset)
    )
    assert run_c89("--check", "a.c", cwd=tmp_path).stderr == ""
    assert run_ok(tmp_path / "a.out", text=False) == payload * 2 + typeset


def test_an_odd_path_stays_text_in_the_file_macro_and_in_markers(tmp_path):
    folder = tmp_path / 'd\xe9j\xe0 "vu" l\'a \\n ??'
    folder.mkdir()
    (folder / "b \xe9.h").write_text("const char *header = __FILE__;\n")
    (folder / "a.c").write_text(
        '#include <stdio.h>\n#include "b \xe9.h"\n'
        'int main(void) { printf("%s\\n%s\\n", __FILE__, header); undeclared(); }\n'
        "int undeclared(void) { return 0; }\n"
    )
    source = f"{folder.name}/a.c"
    run_c89("-E", source, "-o", "a.i", cwd=tmp_path)
    for operand in (source, "a.i"):
        assert f"\n{source}:3:" in "\n" + run_c89(operand, cwd=tmp_path).stderr
        assert run_ok(tmp_path / "a.out") == f"{source}\n{folder.name}/b \xe9.h\n"
