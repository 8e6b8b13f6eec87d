"""Reads the IR that a model wrote, and words each fault in its own lines, labels and names."""

from __future__ import annotations

from typing import NoReturn

from c89.contracts.breach import Breach
from c89.contracts.ir import Module
from c89.contracts.text.ir import FORMAT_VERSION
from c89.contracts.text.ir_parser import IrSyntaxError, read_module


def read_ir_lines(lines: list[str]) -> Module:
    """Definitions without the version line. Each function is valid, but the whole may not be."""
    from c89.contracts.checkers.ir import check_function
    from c89.core.ir_input.breaches import explain
    from c89.core.ir_input.limits import excesses

    text = "\n".join([f"ir {FORMAT_VERSION}", *lines])

    def refuse(line: int, message: str) -> NoReturn:
        row = text.split("\n")[line - 1].strip()
        raise Breach("valid-ir", f"line {line - 1}, `{row[:100]}`: {message}") from None

    try:
        read = read_module(text)
        for function in read.module.functions:
            check_function(function)
    except IrSyntaxError as error:
        refuse(error.line, error.message)
    except Breach as breach:
        refuse(*explain(breach, read)[0])
    for line, message in excesses(read):
        refuse(line, message)
    return read.module
