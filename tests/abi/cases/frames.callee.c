#include "frames.h"

unsigned long busy(unsigned long seed, unsigned long (*callback)(unsigned long)) BUSY_BODY

int misalignment(int count, ...)
{
    long double local = count;
    volatile unsigned long address = (unsigned long)&local;
    return address % 16;
}

int misalignment_in_callback(int (*callback)(int, ...))
{
    return callback(0) | callback(6, 1, 2, 3, 4, 5, 6) | callback(7, 1, 2, 3, 4, 5, 6, 7);
}

struct big transform(struct big (*callback)(struct big, float), struct big value)
{
    return callback(callback(value, 2), 3);
}
