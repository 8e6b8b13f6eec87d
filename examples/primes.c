/* Counts primes with the sieve of Eratosthenes. */
#include <stdio.h>

#define LIMIT 1000000L

static char is_composite[LIMIT + 1];

int main(void)
{
    long number, multiple, count = 0, milestone = 10;

    for (number = 2; number <= LIMIT; number++) {
        if (!is_composite[number]) {
            count++;
            for (multiple = number * number; multiple <= LIMIT; multiple += number)
                is_composite[multiple] = 1;
        }
        if (number == milestone) {
            printf("%6ld primes up to %ld\n", count, milestone);
            milestone *= 10;
        }
    }
    return 0;
}
