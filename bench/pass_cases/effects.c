/* A loop whose bound is a call that only reads. */
#include <stdio.h>

int weights[64];

int heavy_count(int limit)
{
    int i, count = 0;
    for (i = 0; i < 64; i++) {
        if (weights[i] > limit) count += 1 + weights[i] % 3;
        else if (weights[i] * 2 > limit) count += weights[i] % 5 == 0;
        else if (weights[i] * 4 > limit) count += weights[i] % 7 == 0;
    }
    return count;
}

int main(void)
{
    long total = 0;
    int round, i;
    for (i = 0; i < 64; i++) weights[i] = i * 37 % 101;
    for (round = 0; round < 30000; round++)
        for (i = 0; i < heavy_count(round % 90); i++) total += i ^ round;
    printf("%ld\n", total);
    return 0;
}
