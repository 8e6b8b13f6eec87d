"""What a word processor leaves in a file gets one message, which names the cause."""

import re

import pytest

from tests.support import run_c89

PROGRAM = '#include <stdio.h>\r\n#define N 1\r\nint main(void) { puts("\xe9"); }\r\n'
QUOTE = 'stray curly quote (U+201C) in program; replace it with "'
SPACE = "stray no-break space (U+00A0) in program; replace it with a plain space"


def wide(encoding, mark="\ufeff"):
    message = f"the file is encoded as {encoding[:6]}; save it as UTF-8"
    return (mark + PROGRAM).encode(encoding), "1:1", message


# Each file, and the place and the words of its one error.
CASES = {
    "utf16": wide("UTF-16LE"),
    "utf16_big_endian": wide("UTF-16BE"),
    "utf16_unmarked": wide("UTF-16LE", ""),
    "utf16_big_endian_unmarked": wide("UTF-16BE", ""),
    "utf32": wide("UTF-32LE"),
    "quotes": ("char *a = \u201cit's 1st @\u201d;\nchar *b = \u201cb\u201d;\n", "1:11", QUOTE),
    "closing_quote": ('char *a = "a\u201c;\n', "1:13", QUOTE),
    "single_quotes": (
        "char a = \u2018a\u2019;\n",
        "1:10",
        "stray curly quote (U+2018) in program; replace it with '",
    ),
    "quotes_1252": (b"char *a = \x93a\x94;\n", "1:11", QUOTE.replace("U+201C", "0x93")),
    "quotes_in_include": ("#include \u201cstdio.h\u201d\nFILE *f;\n", "1:10", QUOTE),
    "quotes_in_arguments": ("#define F(a) a\nchar *a = F(\u201ca, b\u201d);\n", "2:13", QUOTE),
    "spaces": ("int\xa0a;\n\xa0\xa0int b;\n", "1:4", SPACE),
    "space_latin1": (b"int\xa0a;\n", "1:4", SPACE.replace("U+00A0", "0xA0")),
    "space_before_directive": ("#if 1\n\xa0#endif\n", "2:1", SPACE),
    "space_after_directive": ("#define\xa0N 1\nint a = N;\n", "1:8", SPACE),
    "space_in_skipped_directive": ("#if 0\n#else\xa0\nint a;\n#endif\n", "2:6", SPACE),
    "space_after_macro_name": ("#define N\xa01\n", "1:10", SPACE),
    "space_in_ifdef": ("#ifdef N\xa0\n#endif\n", "1:9", SPACE),
    "space_in_condition": ("#if \xa01\n#endif\n", "1:5", SPACE),
    "dash": (
        "int a = 2 \u2013 1;\n",
        "1:11",
        "stray en dash (U+2013) in program; replace it with '-'",
    ),
    "dash_1252": (
        b"int a = 2 \x97 1;\n",
        "1:11",
        "stray em dash (0x97) in program; replace it with '-'",
    ),
    "fullwidth": (
        "int a\uff1b\n",
        "1:6",
        "stray fullwidth semicolon (U+FF1B) in program; replace it with ';'",
    ),
    "zero_width": (
        "int a\u200b;\n",
        "1:6",
        "stray zero width space (U+200B) in program; it is invisible: delete it",
    ),
    "joined_files": (
        "int a;\n\ufeff#include <stdio.h>\n",
        "2:1",
        "stray byte-order mark (U+FEFF) in program; it is invisible: delete it",
    ),
}


@pytest.mark.parametrize("suffix", [".c", ".h"])
def test_one_message_names_the_cause(suffix, tmp_path):
    for name, (text, _, _) in CASES.items():
        (tmp_path / f"{name}.c").write_text(f'#include "{name}.h"\n')
        (tmp_path / (name + suffix)).write_bytes(text if isinstance(text, bytes) else text.encode())
    errors = run_c89("-S", *[f"{name}.c" for name in CASES], cwd=tmp_path, status=1).stderr
    assert re.findall(r"(?m)^(\S+): (?:error|warning): (.*?)(?: \[.*\])?$", errors) == [
        (f"{name}{suffix}:{place}", message) for name, (_, place, message) in CASES.items()
    ]
    assert errors.count("1 more line has the same fault") == 2
