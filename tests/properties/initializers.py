"""Random types, and random initialisers for them that mix designators, braces and their elision.

Every scalar item is `V(n)` or plain `n`, so that a macro can make some of them non-constant.
"""

from typing import NamedTuple

INTEGERS = {"char": 8, "unsigned short": 16, "int": 32, "unsigned": 32, "long": 64, "_Bool": 1}


class Scalar(NamedTuple):
    name: str
    width: int | None = None


class Array(NamedTuple):
    element: object
    length: int


class Record(NamedTuple):
    """A member with the name "" is anonymous, or a bit-field that takes no item."""

    keyword: str
    members: list


class Generator:
    def __init__(self, chance):
        self.chance = chance
        self.names = 0

    def type(self, depth):
        chance = self.chance
        if depth == 0 or chance.random() < 0.15:
            if chance.random() < 0.2:
                return Array(Scalar("char"), chance.randint(1, 6))
            return Scalar(chance.choice([*INTEGERS, "double"]))
        if chance.random() < 0.35:
            return Array(self.type(depth - 1), chance.randint(1, 4))
        return self.record(depth)

    def record(self, depth):
        chance = self.chance
        members = []
        for _ in range(chance.randint(1, 5)):
            self.names += 1
            name = f"m{self.names}"
            roll = chance.random()
            if roll < 0.25:
                holder = chance.choice(list(INTEGERS))
                field = Scalar(holder, chance.randint(1, INTEGERS[holder]))
                members.append(("" if members and roll < 0.05 else name, field))
            elif roll < 0.4 and depth > 1:
                members.append(("", self.record(depth - 1)))
            else:
                members.append((name, self.type(depth - 1)))
        keyword = "union" if chance.random() < 0.3 else "struct"
        return Record(keyword + (" PACKED" if chance.random() < 0.25 else ""), members)

    def number(self):
        number = self.chance.getrandbits(self.chance.choice([3, 7, 31, 62]))
        return f"V({number})" if self.chance.random() < 0.25 else str(number)

    def whole(self, type):
        """An initialiser that fills exactly one object of `type`."""
        chance = self.chance
        if isinstance(type, Scalar):
            return self.number() if chance.random() < 0.9 else f"{{{self.number()}}}"
        if type[0] == Scalar("char") and chance.random() < 0.6:
            return '"{}"'.format("".join(chance.choices("abc", k=chance.randint(0, type.length))))
        items = []
        ahead = parts_of(type)
        for _ in range(chance.randint(0, 6)):
            if chance.random() < 0.5:
                designators, target, ahead = self.designation(type)
                if chance.random() < 0.7:
                    items.append(f"{designators} = {self.whole(target)}")
                else:
                    items.append(f"{designators} = {self.number()}")
                    ahead = []
            elif ahead and chance.random() < 0.7:
                item = self.whole(ahead.pop(0))
                # After `[0][1] = 4`, gcc wrongly gives a bare string to `[0]` again.
                is_at_risk = item.startswith('"') and "=" in "".join(items)
                items.append(f"{{{item}}}" if is_at_risk else item)
            else:
                # A number suits any place, and so needs no model of where it goes.
                items.append(self.number())
                ahead = []
        return f"{{{', '.join(items)}}}"

    def designation(self, type):
        """Designators, the type that they lead to, and those of the objects that follow it."""
        designators = ""
        ahead = []
        while not designators or (not isinstance(type, Scalar) and self.chance.random() < 0.6):
            parts = parts_of(type)
            if isinstance(type, Array):
                index = self.chance.randrange(type.length)
                designators += f"[{index}]"
                type, ahead = type.element, parts[index + 1 :] + ahead
            else:
                name, type, later = self.chance.choice(named_members(type))
                designators += f".{name}"
                ahead = later + ahead
        return designators, type, ahead


def parts_of(type):
    if isinstance(type, Array):
        return [type.element] * type.length
    parts = [member for _, member in initializable(type)]
    return parts[:1] if is_union(type) else parts


def is_union(record):
    return record.keyword.startswith("union")


def initializable(record):
    return [(name, member) for name, member in record.members if name or isinstance(member, Record)]


def named_members(record):
    """Each with its type, and the types of the parts of `record` that follow it."""
    found = []
    for index, (name, member) in enumerate(initializable(record)):
        later = parts_of(record)[index + 1 :]
        inner = [(name, member, [])] if name else named_members(member)
        found += [(name, type, ahead + later) for name, type, ahead in inner]
    return found


def declare(type, declarator):
    if isinstance(type, Array):
        return declare(type.element, f"{declarator}[{type.length}]")
    if isinstance(type, Scalar):
        return f"{type.name} {declarator}" + ("" if type.width is None else f" : {type.width}")
    members = "".join(f"{declare(member, name)}; " for name, member in type.members)
    return f"{type.keyword} {{ {members}}} {declarator}"


def random_definition(chance):
    """The definition of an aggregate named `x`, without its storage class."""
    generator = Generator(chance)
    if chance.random() < 0.7:
        type = generator.record(3)
        return f"{declare(type, 'x')} = {generator.whole(type)};"
    type = Array(generator.type(2), 6)
    return f"{declare(type.element, 'x[]')} = {generator.whole(type)};"
