/* A setting that would change only in a branch that the setting itself rules out. */
#include <stdio.h>

static unsigned long mix(unsigned long count, unsigned long modulus, int adapts)
{
    unsigned long hash = 1, i;
    for (i = 0; i < count; i++) {
        hash = (hash * 31 + i) % modulus;
        if (adapts && hash == 0) {
            modulus += 2;
            adapts--;
        }
    }
    return hash;
}

int main(void)
{
    printf("%lu\n", mix(30000000, 65536, 0));
    return 0;
}
