#include "flexible.h"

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
