"""The model's C programs: its boundary tests, and what it gives the `compile` tool."""

from __future__ import annotations

import re

from c89.core.errors import ToolError
from c89.core.forge.tools.folder import Folder

FOLDER = "tests/boundary"
LEAST_TESTS = 5

_SPLICE = re.compile(r"(?:\\|\?\?/)\s*")
_SYSTEM_INCLUDE = re.compile(r"^[ \t]*#[ \t]*include[ \t]*<(?:\w+/)*\w+\.h>", re.MULTILINE)
# Only comments and spaces can come between a directive's mark and its name.
_ANY_INCLUDE = re.compile(r"(?:#|%:|\?\?=|\*/)\W*include")
_DIRECTIVE = re.compile(
    r'verify:(?: +(?:refuse(?:=\d+)?|exit=\d+|flags="-std=c89 -pedantic-errors"))+ *\*/'
)


def objection_to(source: bytes) -> str:
    """Why c89 must not read this, or "". It has the user's rights, and quotes what it reads."""
    text = source.decode("latin-1")
    if _ANY_INCLUDE.search(_SPLICE.sub("", _SYSTEM_INCLUDE.sub("", text))):
        return "it may include only system headers, each as a plain #include <NAME.h>"
    if "verify:" in _DIRECTIVE.sub("", text):
        return (
            "a verify: comment may have only refuse, refuse=LINE, exit=STATUS and "
            'flags="-std=c89 -pedantic-errors"'
        )
    return ""


def boundary_tests(plugin: Folder) -> tuple[dict[str, bytes], list[str]]:
    """The files of the tests by name, and what is wrong with them."""
    names = [name for name in plugin.files(FOLDER) if name.endswith((".c", ".out"))]
    try:
        files = {name: plugin.read(name) for name in names}
    except ToolError as error:
        return {}, [str(error)]
    sources = {name: content for name, content in files.items() if name.endswith(".c")}
    faults = []
    for name, source in sources.items():
        expected = f"{name.removesuffix('.c')}.out"
        objection = objection_to(source)
        if not objection and expected not in files and not re.search(rb"verify:.*refuse", source):
            objection = f"it needs its expected output in {expected}, or /* verify: refuse */"
        faults += [f"{name}: {objection}"] * bool(objection)
    distinct = {re.sub(rb"(?s)/\*.*?\*/|\s+", b"", source) for source in sources.values()}
    if len(distinct) < LEAST_TESTS:
        faults.append(f"{FOLDER}/ has {len(distinct)} different tests, and needs {LEAST_TESTS}")
    return files, faults
