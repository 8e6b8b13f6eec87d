"""Random programs of array loops, free of undefined behaviour, that print a hash for each run."""

# Each type's tag and bits. The sign of a signed one is not counted.
INTEGERS = {
    "unsigned char": ("uc", 8),
    "signed char": ("sc", 7),
    "unsigned short": ("us", 16),
    "short": ("ss", 15),
    "unsigned": ("ui", 32),
    "int": ("si", 31),
    "unsigned long": ("ul", 64),
    "long": ("sl", 63),
}
TAGS = {**{name: tag for name, (tag, _) in INTEGERS.items()}, "float": "f", "double": "d"}
NUMBERS = [0, 1, 2, 3, 5, 7, 10, 24, 97, 127, 128, 255, 256, 1000, 32767, 32768, 65535, -1, -128]
COUNTS = [9, 15, 16, 17, 32, 33, 48, 64, 67]
# A loop, and the index of its turn, which lies between 0 and `n` or near them.
LOOPS = [
    ("int i; for (i = 0; i < n; i++)", "i"),
    ("int i; for (i = 0; i < n; i++)", "i"),
    ("int i; for (i = k; i <= n; i++)", "i"),
    ("long i; for (i = -2; i < n; i++)", "i"),
    ("unsigned i; for (i = 0; i < n; i++)", "(long)i"),
    ("unsigned long i; for (i = 0; i != n; i++)", "i"),
    ("int i; for (i = n - 1; i >= 0; i--)", "i"),
    ("int i = n; while (i--)", "i"),
    ("unsigned i; for (i = n; i > 0; i--)", "(long)i"),
    ("unsigned i; for (i = -20; i != n - 20u; i++)", "(long)(i + 20)"),
    ("unsigned i; for (i = -20; i != n - 20u; i++)", "(int)i"),
    ("int i; for (i = 0; i < n; i++, p++, q++)", "0"),
    ("int i = 0; for (; p < end; p++, q++)", "0"),
    ("int i = 0; for (p += n, q += n; p != end - n; p--, q--)", "0"),
]

PRELUDE = """
int printf(const char *, ...);
static unsigned long state, hash;
static unsigned long draw(void) {
    state = state * 6364136223846793005ul + 1442695040888963407ul;
    switch (state >> 61) {
    case 0: return (state >> 30) % 5 - 2;
    case 1: return (1ul << (8 << (state >> 30) % 4) - 1) - (state >> 40) % 2;
    default: return state >> 20 ^ state << 40;
    }
}
static double draw_real(void) {
    static double zero;
    unsigned long n = draw();
    return n % 37 == 3 ? zero / zero : n % 19 == 1 ? -zero : (double)(n % 4001) / 7 - 200;
}
void mix(unsigned long n) { hash = (hash ^ n) * 1099511628211ul; hash ^= hash >> 29; }
void mix_real(double x) {
    union { double real; unsigned long bits; } both;
    both.real = x;
    mix(x != x ? 1 : both.bits);
}
#define EACH for (i = 0; i < 3; i++) for (j = 0; j < 208; j++)
#define ARRAYS(type, tag, drawn, mixed) \\
    type tag##0[208], tag##1[208], tag##2[208], tag##_grid[6][208]; \\
    type *tag[] = {tag##0, tag##1, tag##2}; \\
    void fill_##tag(void) { int i, j; EACH tag[i][j] = tag##_grid[i + 3][j] = drawn(); } \\
    void mix_##tag(void) { int i, j; EACH mixed(tag[i][j]), mixed(tag##_grid[i][j]); }
float tame_f[208];
double tame_d[208];
"""
TAME = "for (i = 0; i < 208; i++) tame_f[i] = tame_d[i] = (double)(draw() % 4001) / 7 - 200;"
SHARED = "void mix(unsigned long), mix_real(double); extern float tame_f[]; extern double tame_d[];"


class Value:
    """An integer expression, whose size is below 2**bits if its type is signed."""

    def __init__(self, text, type, bits):
        self.text = text
        self.type = "int" if INTEGERS[type][1] < 31 else type
        self.bits = bits

    def cast(self, type):
        return Value(f"({type}){self.text}", type, INTEGERS[type][1] + 1)


def common_type(*values):
    return max((value.type for value in values), key=lambda type: INTEGERS[type][1])


class Kernel:
    """One function with a loop, and the calls of it."""

    def __init__(self, random, name):
        self.random = random
        self.name = name
        self.types = random.sample(list(TAGS), random.choice([1, 1, 2, 2, 3]))
        self.loop, self.index = random.choice(LOOPS)
        self.uses_pointers = self.index == "0" or random.random() < 0.4
        self.total = random.choice(["unsigned", "unsigned long", "int", *list(INTEGERS)[:6]])
        first = self.types[0]
        count = f"n = {random.choice(COUNTS)}" if random.random() < 0.4 else "n = count"
        body = " ".join(self.statement() for _ in range(random.choice([1, 1, 2, 3])))
        ending = random.choice(["", "mix(i); mix(p - start);"])
        self.text = (
            f"void {name}({first} *p, {first} *q, int count, int k, double x) {{\n"
            f"    int {count}, j; {first} *start = p, *end = p + n, last = 0;\n"
            f"    {self.total} total = k;\n"
            f"    {self.loop} {{ {body} }}\n"
            f"    mix(total); mix_real(last); {ending}\n}}\n"
        )

    def calls(self):
        random, tags = self.random, [TAGS[type] for type in self.types]
        for count in [0, 1, *random.sample(range(2, 70), 3), *random.sample(COUNTS, 2)]:
            target = f"{tags[0]}0 + 44"
            source = f"{tags[0]}{random.choice('001')} + {44 + random.randint(-17, 17)}"
            yield (
                f"{' '.join(f'fill_{tag}();' for tag in tags)} "
                f"{self.name}({target}, {source}, {count}, {random.randint(0, 9)}, 1.25); "
                f"{' '.join(f'mix_{tag}();' for tag in tags)} "
                f'printf("{self.name} {count} %lx\\n", hash); hash = 0;'
            )

    def element(self, type):
        random = self.random
        shift = random.choice([0, 0, 0, 0, 0, 1, -1, 2, 4, -4, 16, "k"])
        if self.uses_pointers and type == self.types[0]:
            return f"{random.choice('pq')}[{self.index} + {shift}]"
        place = random.choice(["{} + 44"] * 12 + ["110 - {}", "110 - {}", "2 * {} + 44"])
        return f"{TAGS[type]}{random.choice('012')}[{place.format(self.index)} + {shift}]"

    def statement(self):
        random, type = self.random, self.random.choice(self.types)
        form = random.random()
        if form > 0.85:
            place = self.element(type)
            arms = [f"{place} = {self.of_type(type, random.randint(0, 1))};" for _ in range(3)]
            rest = random.choice([arms[1], f"if {self.condition(0)} {arms[1]} else {arms[2]}"])
            return f"if {self.condition(1)} {arms[0]} else {rest}"
        if form < 0.2:
            return self.reduction()
        if form < 0.25:
            return f"last = {self.of_type(self.types[0], 1)};"
        if form < 0.35:
            return self.inner_loop(type)
        return f"{self.element(type)} = {self.of_type(type, random.randint(0, 3))};"

    def inner_loop(self, type):
        tag, wide = TAGS[type], "unsigned long" if "long" in type else "unsigned"
        kind = wide if type in INTEGERS else type
        return (
            f"{{ {kind} s = {self.element(type)}; j = 0; do s += ({kind}){tag}_grid[3][j] * "
            f"{tag}_grid[j][{self.index} + 44]; while (++j < k % 6); {self.element(type)} = s; }}"
        )

    def reduction(self):
        random, value = self.random, self.integer(self.random.randint(0, 2)).text
        if self.total == "int" or random.random() < 0.25:
            relation = random.choice(["<", ">", "<=", ">="])
            return f"{{ {self.total} v = {value}; if (v {relation} total) total = v; }}"
        guard = f"if ({self.condition(1)}) " if random.random() < 0.3 else ""
        widened = "(unsigned)" if INTEGERS[self.total][1] < 32 else ""
        return f"{guard}total {random.choice('++++-^|&')}= {widened}{value};"

    def of_type(self, type, depth):
        return self.integer(depth).text if type in INTEGERS else self.real(type, depth)

    def condition(self, depth):
        random = self.random
        if depth and random.random() < 0.3:
            return f"({self.condition(0)} {random.choice(['&&', '||', '&'])} {self.condition(0)})"
        type, relation = random.choice(self.types), random.choice("< <= > >= == !=".split())
        return f"({self.of_type(type, depth)} {relation} {self.of_type(type, 0)})"

    def real(self, type, depth):
        random, form = self.random, self.random.random()
        if depth == 0 or form < 0.1:
            other = self.element(random.choice(self.types))
            leaves = [self.element(type)] * 3 + [other, "x", "0.5", "(int)i", "3"]
            return f"({type}){random.choice(leaves)}"
        left, right = self.real(type, depth - 1), self.real(type, random.randint(0, depth - 1))
        if form < 0.2:
            return f"(-{left})"
        if form < 0.3:
            return f"({self.condition(depth - 1)} ? {left} : {right})"
        if form < 0.45:
            one, other = random.sample([left, right], 2)
            return f"({left} {random.choice(['<', '>', '>='])} {right} ? {one} : {other})"
        return f"({left} {random.choice('+-*/')} {right})"

    def leaf(self):
        random, form = self.random, self.random.random()
        type = random.choice(self.types)
        if form < 0.2:
            number = random.choice(NUMBERS)
            return Value(f"({number})", "int", number.bit_length())
        if form < 0.32:
            return Value(random.choice(["k", "(int)i"]), "int", 8)
        if type not in INTEGERS:
            return Value(f"(int)tame_{TAGS[type]}[{self.index} + 44]", "int", 12)
        if form < 0.36:
            return Value(f"{TAGS[type]}0[50]", type, INTEGERS[type][1] + 1)
        return Value(self.element(type), type, INTEGERS[type][1] + 1)

    def integer(self, depth):
        random, form = self.random, self.random.random()
        if depth == 0:
            return self.leaf()
        left, right = self.integer(depth - 1), self.integer(random.randint(0, depth - 1))
        if form < 0.12:
            return left.cast(random.choice(list(INTEGERS)))
        if form < 0.2:
            return Value(self.condition(depth - 1), "int", 1)
        if form < 0.32:
            text = f"({self.condition(depth - 1)} ? {left.text} : {right.text})"
            return Value(text, common_type(left, right), max(left.bits, right.bits))
        if form < 0.45:
            limit = INTEGERS[left.type][1] - 1
            places = random.choice([1, 3, 7, 8, 9, 15, 16, limit, "k"])
            if random.random() < 0.7:
                return Value(f"({left.text} >> {places})", left.type, left.bits)
            wide = left.cast("unsigned long" if limit > 32 else "unsigned")
            return Value(f"({wide.text} << {places})", wide.type, wide.bits)
        if form < 0.52:
            text = f"({left.text} {random.choice('/%')} {random.choice([2, 3, 7, 8, 9, 255])})"
            return Value(text, left.type, left.bits)
        if form < 0.55:
            return Value(f"(~{left.text})", left.type, left.bits + 1)
        op, type = random.choice("+++--**&|^"), common_type(left, right)
        bits = left.bits + right.bits if op == "*" else max(left.bits, right.bits) + 1
        if op in "+-*" and bits >= INTEGERS[type][1] and "unsigned" not in type:
            type = "unsigned long" if type == "long" else "unsigned"
            left = left.cast(type)
        return Value(f"({left.text} {op} {right.text})", type, bits)


def program(random, count):
    """The source that fills the arrays and hashes them, and the source with the loops."""
    kernels = [Kernel(random, f"kernel{number}") for number in range(count)]
    arrays = [
        f"ARRAYS({type}, {tag}, " + ("draw, mix)" if type in INTEGERS else "draw_real, mix_real)")
        for type, tag in TAGS.items()
    ]
    declarations = [kernel.text.partition(" {")[0] + ";" for kernel in kernels]
    calls = [call for kernel in kernels for call in kernel.calls()]
    driver = [PRELUDE, *arrays, *declarations, "int main(void) {", "int i;", TAME, *calls, "}"]
    externs = [
        f"extern {type} {tag}0[], {tag}1[], {tag}2[], {tag}_grid[6][208];"
        for type, tag in TAGS.items()
    ]
    loops = [SHARED, *externs, *[kernel.text for kernel in kernels]]
    return "\n".join(driver), "\n".join(loops)
