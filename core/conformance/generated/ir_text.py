"""Random integer IR: any control flow, irreducible too, and memory accessed in any width."""

from __future__ import annotations

from random import Random

_BINARY = "add add add sub mul and and or xor shl lshr ashr".split()
_DIVISIONS = "sdiv udiv srem urem".split()
_COMPARISONS = "eq ne eq ne slt sle sgt sge ult ule ugt uge".split()
_NARROWING = "sext8 zext8 sext16 zext16".split()
_NUMBERS = [0, 0, 1, 1, -1, 2, 3, 4, 7, 8, 16, 24, 31, 32, 63, 127, 255, 256, -256, 65535]
_EXTREMES = {"i32": [2**31 - 1, -(2**31)], "i64": [2**63 - 1, -(2**63), 2**32 - 1, 2**31]}
_SIZES = {"s8": 1, "u8": 1, "s16": 2, "u16": 2, "i32": 4, "i64": 8}
_VARIABLES = {"i32": ["$a", "$b", "$c"], "i64": ["$d", "$e"]}
_RECORDS = ["$first", "$second", "$indexed", "@shared"]
RECORD_SIZE = 16


def random_module(chance: Random) -> str:
    """The text, less its version line. Its code may loop for ever, or break a `no_wrap`."""
    helper = _Writer(chance, "helper", "internal").function()
    return f"data @shared size {RECORD_SIZE} align 8\n{helper}{_Writer(chance, 'f', '').function()}"


class _Writer:
    def __init__(self, chance: Random, name: str, linkage: str) -> None:
        self.chance = chance
        self.name = name
        self.lines = [f"function @{name}(%x:i32, %y:i64, %p:ptr) -> i32 {linkage} {{"]
        self.values: dict[str, list[str]] = {}

    def function(self) -> str:
        for type, names in _VARIABLES.items():
            self.lines += [f"{name} = stack size {_SIZES[type]} align 8" for name in names]
        self.lines += [f"{name} = stack size {RECORD_SIZE} align 8" for name in _RECORDS[:-1]]
        self.start("entry")
        self.lines += [f"zero_memory {name} size {RECORD_SIZE} align 8" for name in _RECORDS[:-1]]
        for type, names in _VARIABLES.items():
            self.lines += [f"store {type} {name}, {self.operand(type)}" for name in names]
        self.lines.append("jump b0")
        count = self.chance.randint(1, 9)
        for number in range(count):
            self.start(f"b{number}")
            for _ in range(self.chance.choice([0, 0, 1, 1, 2, 5])):
                self.statement()
            self.terminator(number, count)
        self.start(f"b{count}")
        for name in _VARIABLES["i64"]:
            self.lines.append(f"_:i32 = call @see({self.define('i64', f'load i64 {name}')})")
        self.lines.append(f"return {self.expression('i32', 3)}")
        return "\n".join([*self.lines, "}\n"])

    def start(self, label: str) -> None:
        self.lines.append(f"{label}:")
        self.values = {"i32": ["%x"], "i64": ["%y"]}

    def terminator(self, number: int, count: int) -> None:
        first, second = (f"b{self.chance.randint(0, count)}" for _ in range(2))
        following = f"b{number + 1}"
        kind = self.chance.random()
        if kind < 0.25:
            self.lines.append(f"jump {following}")
        elif kind < 0.55:
            self.lines.append(f"branch {self.guard()}, {following}, {first}")
        elif kind < 0.85:
            self.lines.append(f"branch {self.expression('i32', 1)}, {following}, {first}")
        else:
            value = self.expression("i32", 1)
            self.lines.append(f"switch {value} [0: {first}, 1: {second}] default {following}")

    def guard(self) -> str:
        """Mostly a test of one variable, so that guards meet, and sometimes after a step."""
        choice = self.chance.choice
        type, name = choice([("i32", "$a")] * 4 + [("i32", "$b"), ("i64", "$d")])
        value = self.define(type, f"load {type} {name}")
        if self.chance.random() < 0.3:
            value = self.define(
                type, f"add {value}, {choice([1, -1, 3])}{choice(['', ' no_wrap'])}"
            )
            self.lines.append(f"store {type} {name}, {value}")
        if self.chance.random() < 0.15:
            return self.define(
                "i32", f"eq {self.define(type, f'and {value}, {choice(_NUMBERS)}')}, 0"
            )
        return self.define(
            "i32", f"{choice(_COMPARISONS[4:8] + _COMPARISONS)} {value}, {self.operand(type)}"
        )

    def define(self, type: str, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name}:{type} = {text}")
        self.values.setdefault(type, []).append(name)
        return name

    def number(self, type: str) -> str:
        return f"{self.chance.choice(_NUMBERS + _EXTREMES[type])}:{type}"

    def operand(self, type: str) -> str:
        return self.number(type) if self.chance.random() < 0.5 else self.expression(type, -1)

    def address(self, size: int) -> str:
        record = self.chance.choice([*_RECORDS, "%p"])
        if record == "$indexed":
            index = self.define("i32", f"and {self.expression('i32', 0)}, 3")
            index = self.define("i32", f"add {index}, 1 no_wrap")
            return self.define("ptr", f"offset {record}, {self.define('i64', f'sext {index}')}")
        return self.define("ptr", f"offset {record}, {self.chance.randrange(0, RECORD_SIZE, size)}")

    def access(self, type: str) -> tuple[str, bool]:
        memory = "i64" if type == "i64" else self.chance.choice(list(_SIZES)[:-1])
        return f"{memory} {self.address(_SIZES[memory])}", self.chance.random() < 0.03

    def statement(self) -> None:
        type, kind = self.chance.choice(list(_VARIABLES)), self.chance.random()
        value = self.expression(type, 3) if self.chance.random() < 0.7 else self.number(type)
        if kind < 0.5:
            self.lines.append(f"store {type} {self.chance.choice(_VARIABLES[type])}, {value}")
        elif kind < 0.75:
            place, is_volatile = self.access(type)
            self.lines.append(f"store {place}, {value}" + " volatile" * is_volatile)
        elif kind < 0.83:
            target, source = self.chance.choices([*_RECORDS, "%p"], k=2)
            self.lines.append(f"copy_memory {target}, {source} size {RECORD_SIZE} align 8")
        elif kind < 0.92 and self.name == "f":
            arguments = [self.operand("i32"), self.operand("i64"), self.chance.choice(_RECORDS)]
            self.define("i32", f"call @helper({', '.join(arguments)})")
        else:
            self.define("i32", f"call @see({value})")

    def expression(self, type: str, depth: int) -> str:
        choice, kind = self.chance.choice, self.chance.random()
        if depth < 0 or (depth == 0 and kind < 0.3):
            return choice(self.values[type])
        if depth == 0 and kind < 0.8:
            return self.define(type, f"load {type} {choice(_VARIABLES[type])}")
        if depth == 0:
            place, is_volatile = self.access(type)
            return self.define(type, f"load {place}" + " volatile" * is_volatile)
        source = choice(list(_VARIABLES)) if kind < 0.35 else type
        left = self.expression(source, self.chance.randrange(depth))
        right = self.operand(source)
        if kind < 0.25 and type == "i32":
            return self.define(type, f"{choice(_COMPARISONS)} {left}, {right}")
        if source != type:
            op = "trunc" if type == "i32" else choice(["sext", "zext"])
            return self.define(type, f"{op} {left}")
        if kind < 0.45:
            op = choice(["neg", "not", "copy"] + _NARROWING * (type == "i32"))
            return self.define(type, f"{op} {left}")
        if kind < 0.52:
            return self.define(type, f"{choice(_DIVISIONS)} {left}, {choice(_NUMBERS[2:])}")
        if kind < 0.57:
            return self.define(type, f"select {self.operand('i32')}, {left}, {right}")
        op = choice(_BINARY)
        promise = " no_wrap" * (op in ("add", "sub", "mul") and self.chance.random() < 0.3)
        operands = f"{left}, {right}" if self.chance.random() < 0.85 else f"{right}, {left}"
        return self.define(type, f"{op} {operands}{promise}")
