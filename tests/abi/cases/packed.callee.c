#include "packed.h"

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
