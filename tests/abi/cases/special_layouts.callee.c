#include <stdarg.h>
#include "special_layouts.h"

struct misaligned bump_misaligned(int before, struct misaligned given, int after)
{
    given.value += before * after + given.tag;
    return given;
}

struct lucky bump_lucky(struct lucky given, double after)
{
    given.real += (float)after;
    given.value += given.tag;
    return given;
}

struct bits bump_bits(struct bits given, int after)
{
    given.wide += given.tag;
    given.narrow -= after;
    return given;
}

struct holder unwrap(struct shifted given, struct holder other)
{
    given.holder.part.inner += other.part.inner;
    return given.holder;
}

struct halfway bump_halfway(struct halfway given, double after)
{
    given.second += given.first * after;
    return given;
}

long sum_loose(struct loose given, long after) { return given.first + given.second * after; }

struct pair gather(struct pair pair, struct whole whole, struct partial partial,
                   struct chosen chosen, int after)
{
    pair.items[1].real += whole.inner.bits + partial.inner.bits + chosen.inner.bits + after;
    return pair;
}

char neighbour = 1, page = 2;

struct padded add_padded(struct padded one, int between, struct padded other)
{
    one.value += between * other.value;
    return one;
}

struct padded_real scale(struct padded_real given, double factor, long after)
{
    given.value = given.value * factor + after;
    return given;
}

struct spread swap_spread(struct spread given)
{
    struct spread swapped;
    swapped.first = (float)given.second;
    swapped.second = (int)given.first;
    return swapped;
}

long spilled(long a, long b, long c, long d, long e, long f, char g, struct padded h, char i)
{
    return a + b + c + d + e + f + g * h.value + i;
}

struct line add_lines(by_typedef first, by_typedef second, struct line line, by_typedef last)
{
    volatile long address = (long)&line;
    line.value += first.values[0] + second.values[1] + last.values[2] + address % 64;
    return line;
}

long sum_variable(int count, ...)
{
    va_list list;
    long sum = 0;
    va_start(list, count);
    while (count--) {
        sum += va_arg(list, struct padded).value;
        sum += va_arg(list, by_typedef).values[2];
        sum += va_arg(list, struct line).value;
        sum += va_arg(list, int);
    }
    va_end(list);
    return sum;
}

struct reals table = { 1, { 10, 20, 30 } };

struct reals double_reals(struct reals given, int after)
{
    given.scale = given.scale * 2 + after;
    return given;
}

struct mixed bump_mixed(struct mixed given, double after)
{
    given.real += given.tag * after;
    return given;
}

int count_wide(int before, struct wide given, int after) { return before + given.count * after; }
