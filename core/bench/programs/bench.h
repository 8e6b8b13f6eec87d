/* What the benchmark programs share: the scale argument, random numbers and a checksum. */
#ifndef BENCH_H
#define BENCH_H

#include <stdio.h>
#include <stdlib.h>

#define DEFAULT_ROUNDS 160

static unsigned long random_state = 88172645463325252UL;
static unsigned long checksum;

/* A number from 0 to limit - 1, by xorshift. */
static unsigned random_below(unsigned limit)
{
    random_state ^= random_state << 13;
    random_state ^= random_state >> 7;
    random_state ^= random_state << 17;
    return (unsigned)(random_state >> 32) % limit;
}

static void record(unsigned long value)
{
    checksum = (checksum ^ value) * 1099511628211UL + (checksum >> 29);
}

static void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

/* Runs argv[1] rounds, each a few milliseconds long, and prints the checksum. */
static int run_rounds(int argc, char **argv, void (*round)(void))
{
    int rounds = argc > 1 ? atoi(argv[1]) : DEFAULT_ROUNDS;
    require(rounds > 0, "the scale must be a positive number");
    while (rounds-- > 0)
        round();
    printf("%016lx\n", checksum);
    return EXIT_SUCCESS;
}

#endif
