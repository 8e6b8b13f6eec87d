/* A switch that only chooses a constant, on input that no predictor can learn. */
#include <stdio.h>

static int days_in(unsigned month)
{
    switch (month) {
    case 0: return 31;
    case 1: return 28;
    case 2: return 31;
    case 3: return 30;
    case 4: return 31;
    case 5: return 30;
    case 6: return 31;
    case 7: return 31;
    case 8: return 30;
    case 9: return 31;
    case 10: return 30;
    case 11: return 31;
    default: return 0;
    }
}

int main(void)
{
    unsigned state = 1;
    long total = 0, i;
    for (i = 0; i < 20000000; i++) {
        state = state * 1664525U + 1013904223U;
        total += days_in((state >> 16) % 12);
    }
    printf("%ld\n", total);
    return 0;
}
