#include <stdio.h>

#define LIMIT 1000

static int collatz_steps(long n)
{
    int steps = 0;
    while (n != 1) {
        n = n % 2 ? 3 * n + 1 : n / 2;
        steps++;
    }
    return steps;
}

int main(void)
{
    int n, best = 1, most = 0;
    for (n = 1; n < LIMIT; n++) {
        int steps = collatz_steps(n);
        if (steps > most) {
            best = n;
            most = steps;
        }
    }
    printf("%d takes %d steps to reach 1\n", best, most);
    return 0;
}
