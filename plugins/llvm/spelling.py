"""How LLVM's text IR spells types, symbols and constants."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import Constant, Module
from c89.contracts.ir_ops import ValueType

TYPES: Final[dict[ValueType, str]] = {
    "i32": "i32",
    "i64": "i64",
    "ptr": "ptr",
    "f32": "float",
    "f64": "double",
    "f80": "x86_fp80",
}

_ESCAPES: Final = [
    chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\' else f"\\{byte:02X}"
    for byte in range(256)
]


def quote(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


@final
class Symbols:
    """The module's symbols. `undefined` gathers those that it only uses, in order."""

    def __init__(self, module: Module) -> None:
        self.undefined: dict[str, str] = {}
        self._defined: dict[str, str] = {}
        for function in module.functions:
            self._define(function.name)
        for data in module.data:
            self._define(data.name)

    def _define(self, symbol: str) -> None:
        # LLVM and `support` own these prefixes.
        is_taken = symbol.startswith(("llvm.", ".llvm."))
        self._defined[symbol] = "@" + quote(f"own.{symbol}.own" if is_taken else symbol)

    def is_defined(self, symbol: str) -> bool:
        return symbol in self._defined

    def name(self, symbol: str) -> str:
        name = self._defined.get(symbol) or self.undefined.get(symbol)
        if name is None:
            name = self.undefined[symbol] = "@" + quote(symbol)
        return name

    def address(self, symbol: str, addend: int) -> str:
        name = self.name(symbol)
        return f"getelementptr (i8, ptr {name}, i64 {addend})" if addend else name

    def constant(self, constant: Constant, type: ValueType) -> str:
        number = constant.number
        if constant.kind == "integer":
            return f"inttoptr (i64 {number} to ptr)" if type == "ptr" else str(number)
        if constant.kind == "stack":
            return f"%stack{number}"
        if constant.kind == "global":
            return self.address(constant.symbol, number)
        if constant.kind == "undefined":
            # LLVM's `undef` spreads, and branching on it is a fault. Zero is as good as any value.
            return "zeroinitializer"
        if type == "f32":
            return f"bitcast (i32 {number} to float)"
        return "0x" + format(number, "016X") if type == "f64" else "0xK" + format(number, "020X")
