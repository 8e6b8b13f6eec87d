/* A jump that leaves an inner block, but not the outer, keeps the outer block's objects. */
/* verify: role=irgen role=pass feature=goto */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int rounds = 3;
    {
        int sums[2] = {0, 0}, round = 0;
    again:
        {
            int terms[2];
            terms[round & 1] = round + 1;
            sums[round & 1] += terms[round & 1];
            if (++round < rounds)
                goto again;
        }
        printf("%d %d\n", sums[0], sums[1]);
    }
    return 0;
}
