"""Runs integer IR, to compare a function before and after passes. It shares no code with them."""

import operator

WIDTHS = {"i32": 32, "i64": 64, "ptr": 64}
SPACING = 1 << 12


class Undefined(Exception):
    """The run broke a promise, trapped or took too long, so it proves nothing."""


def signed(number, width):
    return (number + (1 << width - 1)) % (1 << width) - (1 << width - 1)


def quotient(left, right, width):
    if right == 0 or (left == -(1 << width - 1) and right == -1):
        raise Undefined
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def evaluate(op, operands, width):
    """The result before it is wrapped. Operands are signed, and the first has `width` bits."""
    left, right = operands[0], operands[-1]
    if op in ("udiv", "urem", "umulh", "ult", "ule", "ugt", "uge"):
        left, right = left % (1 << width), right % (1 << width)
    if op in ("add", "sub", "mul", "xor", "eq", "ne"):
        return getattr(operator, op)(left, right)
    if op[1:] in ("lt", "le", "gt", "ge"):
        return getattr(operator, op[1:])(left, right)
    return {
        "offset": lambda: left + right,
        "and": lambda: left & right,
        "or": lambda: left | right,
        "neg": lambda: -left,
        "not": lambda: ~left,
        "shl": lambda: left << right % width,
        "lshr": lambda: left % (1 << width) >> right % width,
        "ashr": lambda: left >> right % width,
        "mulh": lambda: left * right >> 64,
        "div": lambda: quotient(left, right, width),
        "rem": lambda: left - right * quotient(left, right, width),
        "sext8": lambda: signed(left, 8),
        "sext16": lambda: signed(left, 16),
        "zext8": lambda: left & 0xFF,
        "zext16": lambda: left & 0xFFFF,
        "zext": lambda: left & 0xFFFF_FFFF,
        "sext": lambda: left,
        "trunc": lambda: left,
        "bitcast": lambda: left,
        "copy": lambda: left,
        "select": lambda: operands[1] if left else right,
    }[op[1:] if op[1:] in ("mulh", "div", "rem") else op]()


class Machine:
    """`trace` has what the world can see: calls of external functions, and volatile accesses."""

    def __init__(self, module, steps=100_000):
        self.functions = {function.name: function for function in module.functions}
        self.memory = {}
        self.trace = []
        self.steps = steps
        self.objects = 0
        self.symbols = {data.name: self.allocate() for data in module.data}

    def allocate(self):
        self.objects += 1
        return self.objects * SPACING

    def read(self, address, size):
        return bytes(self.memory.get(address + index, 0) for index in range(size))

    def write(self, address, content):
        self.memory.update(enumerate(content, address))

    def call(self, name, arguments):
        if name not in self.functions:
            self.trace.append((name, *arguments))
            return len(self.trace)
        function = self.functions[name]
        values = self.constants(function) | dict(zip(function.parameters, arguments))
        previous, number = None, 0
        while True:
            self.steps -= 1
            if self.steps < 0:
                raise Undefined
            block = function.blocks[number]
            values.update({phi.result: values[phi.incoming[previous]] for phi in block.phis})
            for instruction in block.instructions:
                values[instruction.result] = self.execute(function, instruction, values)
            end = block.terminator
            value = values[end.arguments[0]] if end.arguments else None
            if end.op == "return":
                return value
            index = 0 if end.op == "jump" or (end.op == "branch" and value) else -1
            if end.op == "switch" and value in end.cases:
                index = end.cases.index(value)
            previous, number = number, end.targets[index]

    def constants(self, function):
        frame = [self.allocate() for _ in function.stack_objects]
        return {
            value: frame[constant.number]
            if constant.kind == "stack"
            else self.symbols.get(constant.symbol, 0) + constant.number
            for value, constant in function.constants.items()
        }

    def execute(self, function, instruction, values):
        op, types = instruction.op, function.value_types
        operands = [values[value] for value in instruction.arguments]
        if instruction.access is not None:
            return self.access(op, instruction.access, operands)
        if op == "call":
            return self.call(function.constants[instruction.arguments[0]].symbol, operands[1:])
        if op.startswith("lifetime"):
            return None
        exact = int(evaluate(op, operands, WIDTHS[types[instruction.arguments[0]]]))
        result = signed(exact, WIDTHS[types[instruction.result]])
        if instruction.no_wrap and result != exact:
            self.overflow()
        return result

    def overflow(self):
        """Optimised code may overflow in a result that it never uses."""

    def access(self, op, access, operands):
        address, size = operands[0], access.size
        if access.is_volatile:
            self.trace.append((op, size, *[value % (1 << 8 * size) for value in operands[1:]]))
        if op == "load":
            return int.from_bytes(self.read(address, size), "little", signed=access.type[0] != "u")
        if op == "store":
            self.write(address, (operands[1] % (1 << 8 * size)).to_bytes(size, "little"))
        else:
            self.write(
                address, self.read(operands[1], size) if op == "copy_memory" else bytes(size)
            )
        return None


class StrictMachine(Machine):
    """For code as it was written, which must keep its promises."""

    def overflow(self):
        raise Undefined
