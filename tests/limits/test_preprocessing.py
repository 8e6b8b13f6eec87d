"""At each of the preprocessor's limits a file works, and past it comes one error that states it."""

import os
import re

import pytest

from tests.support import run_c89


def doubling(leaf, levels, use="int a[] = { A%d };"):
    lines = [f"#define A0 {leaf}"]
    lines += [f"#define A{level + 1} A{level} A{level}" for level in range(levels)]
    return "\n".join([*lines, use % levels, ""])


def calls(body, depth, argument="1"):
    return f"#define G(x) {body}\n#define F(x) G(x)\n{'F(' * depth}{argument}{')' * depth}\n"


def chain(depth):
    steps = "".join(f"#define A{level + 1} A{level}\n" for level in range(1, depth))
    return f"#define A1 1\n{steps}A{depth}\n"


def condition(expression):
    return f"#if {expression}\n1\n#endif\n"


def groups(opener, depth):
    return f"{opener}\n" * depth + "#endif\n" * depth + "1\n"


def includes(folder, stem, depth, copies=1, leaf="1\n"):
    """A file at the top of `depth` levels, each of which includes the next `copies` times."""
    for level in range(2, depth):
        (folder / f"{stem}{level}.h").write_text(f'#include "{stem}{level + 1}.h"\n' * copies)
    (folder / f"{stem}{depth}.h").write_text(leaf)
    return f'#include "{stem}2.h"\n' * copies


def nestings(folder, extra):
    """Each kind of nesting, `extra` levels past its limit, and the error that it would draw."""
    depth = 10_000 + extra
    expression = "#if expression nests past the limit of 10000"
    return [
        (includes(folder, "h", 200 + extra), "#include nested depth 200 exceeds maximum of 200"),
        (groups("#if 1", depth), "#if nests past the limit of 10000"),
        (groups("#ifdef A", depth), "#ifdef nests past the limit of 10000"),
        (condition("(" * depth + "1" + ")" * depth), expression),
        (condition("!" * depth + "1"), expression),
        (condition("0 ? 0 : " * depth + "1"), expression),
        (chain(depth), 'expansion of macro "A10001" exceeds the limit of 10000 nested macros'),
        (
            calls("x", 1000 + extra),
            'expansion of macro "F" exceeds the limit of 1000 calls nested in arguments',
        ),
    ]


def preprocess(folder, texts, status):
    names = [f"{index}.c" for index in range(len(texts))]
    for name, text in zip(names, texts):
        (folder / name).write_text(text)
    return run_c89("-E", "-P", *names, cwd=folder, status=status, timeout=300)


def assert_refused(folder, cases):
    errors = preprocess(folder, [text for text, _ in cases], 1).stderr
    found = re.findall(r"(?m)^\S+: (?:fatal )?error: (.*?)(?: \[.*\])?$", errors)
    assert len(found) == len(cases), found
    for message, (_, pattern) in zip(found, cases):
        assert re.fullmatch(pattern, message)


def test_nesting_up_to_each_limit(tmp_path):
    texts = [text for text, _ in nestings(tmp_path, 0)]
    texts.append(condition(" + ".join(["(1)"] * 50_000) + " == 50000"))
    # A macro that is thrown away costs nothing, however large.
    texts.append(doubling("", 40, "#define F(x) 1\n#define LONG A14 F(A%d)\nLONG"))
    assert preprocess(tmp_path, texts, 0).stdout.split() == ["1"] * len(texts)


def test_nesting_past_each_limit(tmp_path):
    assert_refused(tmp_path, nestings(tmp_path, 1))


def test_text_that_doubles(tmp_path):
    (tmp_path / "self.h").write_text('#include "self.h"\n#include "./self.h"\n')
    expansion = r'expansion of macro "\w+" exceeds the limit of '
    all_bytes = expansion + r"10\d{7} bytes for all the macros of this file"
    again = "files included again exceed the limit of "
    assert_refused(
        tmp_path,
        [
            ('#include "self.h"\n', "#include nested depth 200 exceeds maximum of 200"),
            (includes(tmp_path, "l", 40, 2, "\n" * 50_000), again + "1000000 lines"),
            (includes(tmp_path, "b", 40, 2, f"/*{' ' * 500_000}*/"), again + "32000000 bytes"),
            (doubling("", 40), expansion + "5000000 tokens"),
            (doubling("1 +", 40, "#if A%d 1\n#endif"), expansion + "5000000 tokens"),
            (calls("x " * 1000, 3), expansion + "5000000 tokens"),
            (calls("x ## x", 40), expansion + "100000 bytes in a pasted token"),
            (doubling(f'"{"a" * 100_000}"', 12), all_bytes),
        ],
    )


@pytest.mark.slow
def test_work_that_doubles(tmp_path):
    expansion = r'expansion of macro "\w+" exceeds the limit of '
    assert_refused(
        tmp_path,
        [
            (
                includes(tmp_path, "h", 40, 2, ""),
                "the number of #includes exceeds the limit of 100000",
            ),
            ("#define F()\n" + doubling("F()", 40), expansion + "5000000 tokens"),
            (calls("#x", 40), expansion + r"10\d{7} bytes for all the macros of this file"),
            (
                doubling("", 18, "A%d\n") + "A18\n" * 100,
                expansion + r"10\d{6} tokens for all the macros of this file",
            ),
        ],
    )


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("/dev/zero", "not a regular file"),
        ("pipe", "not a regular file"),
        ("folder", "No such file or directory"),
        ("n" * 5000, "No such file or directory"),
    ],
    ids=["device", "pipe", "folder", "long-name"],
)
def test_including_what_is_no_file(name, complaint, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "folder").mkdir()
    (tmp_path / "a.c").write_text(f'#include "/dev/null"\n#include "{name}"\n')
    errors = run_c89("-E", "a.c", cwd=tmp_path, status=1, timeout=60).stderr
    assert name in errors
    assert complaint in errors
