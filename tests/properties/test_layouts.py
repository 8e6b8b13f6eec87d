"""Random records, packed and aligned in every way, are laid out as gcc lays them out."""

import random

import pytest

from tests.properties.sampling import seeds
from tests.support import C89, require, run_ok

RECORD_COUNT = 50

PRELUDE = """
#include <stddef.h>
int printf(const char *, ...);
void *memset(void *, int, size_t);

typedef int low_int __attribute__((aligned(1)));
typedef long low_long __attribute__((aligned(4)));
typedef short high_short __attribute__((aligned(8)));
typedef unsigned high_unsigned __attribute__((aligned(16)));
typedef char high_array[3] __attribute__((aligned(4)));
enum __attribute__((packed)) small { SMALL = -200 };

static void show(const char *name, const unsigned char *bytes, size_t size, long value)
{
    size_t index;
    printf("%s = %ld:", name, value);
    for (index = 0; index < size; index++)
        if (bytes[index])
            printf(" %zu:%02x", index, bytes[index]);
    printf("\\n");
}

#define RECORD(T) { #T, sizeof(T), __alignof__(T) },
#define MEMBER(T, m) { #T "." #m, offsetof(T, m), __alignof__(((T *)0)->m) },
#define BITS(T, m) { static T v; v.m = -1; show(#T "." #m, (void *)&v, sizeof v, v.m); }
"""
MAIN = """
int main(void)
{
    static const struct { const char *name; size_t place, alignment; } rows[] = {\n%s};
    size_t index;
    for (index = 0; index < sizeof rows / sizeof *rows; index++)
        printf("%%s %%zu %%zu\\n", rows[index].name, rows[index].place, rows[index].alignment);
%s}
"""

WIDTHS = {
    "_Bool": 1, "char": 8, "short": 16, "int": 32, "unsigned": 32, "long": 64, "enum small": 16,
    "low_int": 32, "low_long": 64, "high_short": 16, "high_unsigned": 32,
}  # fmt: skip


class Program:
    def __init__(self, chance):
        self.chance = chance
        self.names, self.rows, self.probes = [], [], []
        definitions = "".join(self.record(index) for index in range(RECORD_COUNT))
        self.text = PRELUDE + definitions + MAIN % ("".join(self.rows), "".join(self.probes))

    def attributes(self, packed, aligned):
        words = ["packed"] * (self.chance.random() < packed)
        if self.chance.random() < aligned:
            words.append(f"aligned({1 << self.chance.randint(0, 5)})")
        return f" __attribute__(({', '.join(words)}))" if words else ""

    def record(self, index):
        chance = self.chance
        keyword = chance.choice(["struct", "struct", "struct", "union"])
        name = f"{keyword} s{index}"
        self.rows.append(f"RECORD({name})\n")
        members = [self.member(name, f"m{count}") for count in range(chance.randint(1, 6))]
        if keyword == "struct" and chance.random() < 0.15:
            members += ["char before;", f"long rest[]{self.attributes(0.2, 0.2)};"]
            self.rows.append(f"MEMBER({name}, rest)\n")
        self.names.append(name)
        text = f"{name} {{ {' '.join(members)} }}{self.attributes(0.3, 0.15)};\n"
        if chance.random() < 0.3:
            return f"#pragma pack({1 << chance.randint(0, 4)})\n{text}#pragma pack()\n"
        return text

    def member(self, record, name):
        chance = self.chance
        type, most = chance.choice(list(WIDTHS.items()))
        width = chance.choice([chance.randint(1, most), min(most, 8 << chance.randint(0, 3))])
        attributes = self.attributes(0.12, 0.12)
        kind = chance.random()
        if kind < 0.45:
            self.probes.append(f"BITS({record}, {name})\n")
            return f"{type} {name} : {width}{attributes};"
        if kind < 0.6:
            return f"{type} : {chance.choice([0, width])}{attributes};"
        self.rows.append(f"MEMBER({record}, {name})\n")
        type = chance.choice([type] * 5 + ["long double", "high_array", *self.names[:3]])
        length = "" if type.startswith("high") else chance.choice(["", "", "[3]", "[0]"])
        return f"{type} {name}{length}{attributes};"


@pytest.mark.parametrize("seed", seeds(1))
def test_sizes_offsets_and_bits_are_those_of_gcc(seed, tmp_path):
    require("gcc")
    (tmp_path / "layouts.c").write_text(Program(random.Random(seed)).text)
    run_ok("gcc", "-w", "layouts.c", "-o", "theirs", cwd=tmp_path)
    ours = run_ok(C89, "run", "-w", "--check", "layouts.c", cwd=tmp_path)
    assert ours.splitlines() == run_ok(tmp_path / "theirs").splitlines()
