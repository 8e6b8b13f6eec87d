"""Random integer IR: any control flow, irreducible too, and memory accessed in any width."""

BINARY = "add add add sub mul and and or xor shl lshr ashr".split()
DIVISIONS = "sdiv udiv srem urem".split()
COMPARISONS = "eq ne eq ne slt sle sgt sge ult ule ugt uge".split()
NARROWING = "sext8 zext8 sext16 zext16".split()
NUMBERS = [0, 0, 1, 1, -1, 2, 3, 4, 7, 8, 16, 24, 31, 32, 63, 127, 255, 256, -256, 65535]
EXTREMES = {"i32": [2**31 - 1, -(2**31)], "i64": [2**63 - 1, -(2**63), 2**32 - 1, 2**31]}
SIZES = {"s8": 1, "u8": 1, "s16": 2, "u16": 2, "i32": 4, "i64": 8}
VARIABLES = {"i32": ["$a", "$b", "$c"], "i64": ["$d", "$e"]}
RECORDS = ["$first", "$second", "$indexed", "@shared"]
RECORD_SIZE = 16


def random_module(random):
    helper = Writer(random, "helper", "internal").function()
    return f"data @shared size {RECORD_SIZE} align 8\n{helper}{Writer(random, 'f', '').function()}"


class Writer:
    def __init__(self, random, name, linkage):
        self.random = random
        self.name = name
        self.lines = [f"function @{name}(%x:i32, %y:i64, %p:ptr) -> i32 {linkage} {{"]
        self.values = {}

    def function(self):
        for type, names in VARIABLES.items():
            self.lines += [f"{name} = stack size {SIZES[type]} align 8" for name in names]
        self.lines += [f"{name} = stack size {RECORD_SIZE} align 8" for name in RECORDS[:-1]]
        self.start("entry")
        self.lines += [f"zero_memory {name} size {RECORD_SIZE} align 8" for name in RECORDS[:-1]]
        for type, names in VARIABLES.items():
            self.lines += [f"store {type} {name}, {self.operand(type)}" for name in names]
        self.lines.append("jump b0")
        count = self.random.randint(1, 9)
        for number in range(count):
            self.start(f"b{number}")
            for _ in range(self.random.choice([0, 0, 1, 1, 2, 5])):
                self.statement()
            self.terminator(number, count)
        self.start(f"b{count}")
        for name in VARIABLES["i64"]:
            self.lines.append(f"_:i32 = call @see({self.define('i64', f'load i64 {name}')})")
        self.lines.append(f"return {self.expression('i32', 3)}")
        return "\n".join([*self.lines, "}\n"])

    def start(self, label):
        self.lines.append(f"{label}:")
        self.values = {"i32": ["%x"], "i64": ["%y"]}

    def terminator(self, number, count):
        first, second = (f"b{self.random.randint(0, count)}" for _ in range(2))
        following = f"b{number + 1}"
        kind = self.random.random()
        if kind < 0.25:
            self.lines.append(f"jump {following}")
        elif kind < 0.55:
            self.lines.append(f"branch {self.guard()}, {following}, {first}")
        elif kind < 0.85:
            self.lines.append(f"branch {self.expression('i32', 1)}, {following}, {first}")
        else:
            value = self.expression("i32", 1)
            self.lines.append(f"switch {value} [0: {first}, 1: {second}] default {following}")

    def guard(self):
        """Mostly a test of one variable, so that guards meet, and sometimes after a step."""
        choice = self.random.choice
        type, name = choice([("i32", "$a")] * 4 + [("i32", "$b"), ("i64", "$d")])
        value = self.define(type, f"load {type} {name}")
        if self.random.random() < 0.3:
            value = self.define(
                type, f"add {value}, {choice([1, -1, 3])}{choice(['', ' no_wrap'])}"
            )
            self.lines.append(f"store {type} {name}, {value}")
        if self.random.random() < 0.15:
            return self.define(
                "i32", f"eq {self.define(type, f'and {value}, {choice(NUMBERS)}')}, 0"
            )
        return self.define(
            "i32", f"{choice(COMPARISONS[4:8] + COMPARISONS)} {value}, {self.operand(type)}"
        )

    def define(self, type, text):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name}:{type} = {text}")
        self.values.setdefault(type, []).append(name)
        return name

    def number(self, type):
        return f"{self.random.choice(NUMBERS + EXTREMES[type])}:{type}"

    def operand(self, type):
        return self.number(type) if self.random.random() < 0.5 else self.expression(type, -1)

    def address(self, size):
        record = self.random.choice([*RECORDS, "%p"])
        if record == "$indexed":
            index = self.define("i32", f"and {self.expression('i32', 0)}, 3")
            index = self.define("i32", f"add {index}, 1 no_wrap")
            return self.define("ptr", f"offset {record}, {self.define('i64', f'sext {index}')}")
        return self.define("ptr", f"offset {record}, {self.random.randrange(0, RECORD_SIZE, size)}")

    def access(self, type):
        memory = "i64" if type == "i64" else self.random.choice(list(SIZES)[:-1])
        return f"{memory} {self.address(SIZES[memory])}", self.random.random() < 0.03

    def statement(self):
        type, kind = self.random.choice(list(VARIABLES)), self.random.random()
        value = self.expression(type, 3) if self.random.random() < 0.7 else self.number(type)
        if kind < 0.5:
            self.lines.append(f"store {type} {self.random.choice(VARIABLES[type])}, {value}")
        elif kind < 0.75:
            place, is_volatile = self.access(type)
            self.lines.append(f"store {place}, {value}" + " volatile" * is_volatile)
        elif kind < 0.83:
            target, source = self.random.choices([*RECORDS, "%p"], k=2)
            self.lines.append(f"copy_memory {target}, {source} size {RECORD_SIZE} align 8")
        elif kind < 0.92 and self.name == "f":
            arguments = [self.operand("i32"), self.operand("i64"), self.random.choice(RECORDS)]
            self.define("i32", f"call @helper({', '.join(arguments)})")
        else:
            self.define("i32", f"call @see({value})")

    def expression(self, type, depth):
        choice, kind = self.random.choice, self.random.random()
        if depth < 0 or (depth == 0 and kind < 0.3):
            return choice(self.values[type])
        if depth == 0 and kind < 0.8:
            return self.define(type, f"load {type} {choice(VARIABLES[type])}")
        if depth == 0:
            place, is_volatile = self.access(type)
            return self.define(type, f"load {place}" + " volatile" * is_volatile)
        source = choice(list(VARIABLES)) if kind < 0.35 else type
        left = self.expression(source, self.random.randrange(depth))
        right = self.operand(source)
        if kind < 0.25 and type == "i32":
            return self.define(type, f"{choice(COMPARISONS)} {left}, {right}")
        if source != type:
            op = "trunc" if type == "i32" else choice(["sext", "zext"])
            return self.define(type, f"{op} {left}")
        if kind < 0.45:
            op = choice(["neg", "not", "copy"] + NARROWING * (type == "i32"))
            return self.define(type, f"{op} {left}")
        if kind < 0.52:
            return self.define(type, f"{choice(DIVISIONS)} {left}, {choice(NUMBERS[2:])}")
        if kind < 0.57:
            return self.define(type, f"select {self.operand('i32')}, {left}, {right}")
        op = choice(BINARY)
        promise = " no_wrap" * (op in ("add", "sub", "mul") and self.random.random() < 0.3)
        operands = f"{left}, {right}" if self.random.random() < 0.85 else f"{right}, {left}"
        return self.define(type, f"{op} {operands}{promise}")
