"""Asks the assembler whether it takes a part, so that a misspelt instruction is never cached."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile

from c89.contracts.base import ByteText
from c89.contracts.breach import Breach

_ERROR = re.compile(r"^[^:\n]*:(?:(\d+):)? (?:Error|Fatal error): (.*)", re.MULTILINE)
_MOST_SHOWN = 4


def require_assembles(assembly: ByteText) -> None:
    """Only for text that has passed the checker, and so reads no file. `-S` needs no assembler."""
    assembler = shutil.which("as")
    if assembler is None:
        return
    with tempfile.TemporaryDirectory(prefix="c89-") as folder:
        process = subprocess.run(
            [assembler, "--64", "-o", os.path.join(folder, "part.o")],
            input=assembly.encode("latin-1"),
            capture_output=True,
            env={**os.environ, "LC_ALL": "C"},
            check=False,
        )
    errors = _ERROR.findall(process.stderr.decode("latin-1"))
    if errors:
        complaints = [f"line {line}: {text}" if line else text for line, text in errors]
        raise Breach("syntax", f"the assembler says: {'; '.join(complaints[:_MOST_SHOWN])}")
