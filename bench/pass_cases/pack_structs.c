/* A small struct that a loop fills in a member at a time, and that is returned by value. */
#include <stdio.h>

#define COUNT 1000

struct checksum { unsigned low, high; };

static struct checksum fletcher(const unsigned char *bytes, int count)
{
    struct checksum sums = {0, 0};
    int i;
    for (i = 0; i < count; i++) {
        if (bytes[i] != ' ') sums.low += bytes[i];
        sums.high += sums.low;
    }
    return sums;
}

struct checksum (*digest)(const unsigned char *, int) = fletcher;

int main(void)
{
    static unsigned char bytes[COUNT];
    unsigned total = 0;
    int i;
    for (i = 0; i < 100000; i++) {
        bytes[i % COUNT] = total % 251;
        total += digest(bytes, COUNT).high + 1;
    }
    printf("%u\n", total);
    return 0;
}
