/* Binary search, whose branch goes either way as often as not. */
#include <stdio.h>

#define COUNT 4096

unsigned keys[COUNT];

int main(void)
{
    unsigned state = 1;
    long total = 0;
    int i;
    for (i = 0; i < COUNT; i++) keys[i] = i * 16;
    for (i = 0; i < 3000000; i++) {
        int low = 0, high = COUNT;
        state = state * 1664525U + 1013904223U;
        while (low < high) {
            int middle = (low + high) / 2;
            if (keys[middle] < state >> 16) low = middle + 1;
            else high = middle;
        }
        total += low;
    }
    printf("%ld\n", total);
    return 0;
}
