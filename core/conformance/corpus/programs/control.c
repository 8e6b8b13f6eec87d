/* Every statement, and loops that an optimiser will want to change. */
int printf(const char *, ...);

volatile int ten = 10;
static int trail;

static int step(int n) { trail = trail * 10 + n; return n - 1; }
static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

static int dense(int n)
{
    switch (n) {
    case 0: return 5;
    case 1: n += 10;
    case 2: n *= 2; break;
    default: n = -n;
    case 3: case 4: n++; break;
    case 6: return 60;
    }
    return n;
}

static int sparse(long n)
{
    switch (n) { case -1000: return 1; case 7: return 2; case 5000000000: return 3; }
    return 0;
}

static int tangled(int n)
{
    int sum = 0;
    if (n & 1)
        goto inside;
    while (n > 0) {
        sum += 3;
inside: sum += n--;
    }
    return sum;
}

static void accumulate(int *total, const int *values, int count)
{
    int i;
    for (i = 0; i < count; i++)
        *total += values[i] * ten;
}

int main(void)
{
    int i, j, values[8], found = 0;
    for (i = -1; i < 8; i++)
        printf("%d ", dense(i));
    printf("%d%d%d\n", sparse(-100 * ten), sparse(5000000000), sparse(705032704));
    if (step(1) && step(2) || step(3) && !step(1))
        if (step(1)) step(7); else step(8);
    printf("%d %d %d %d\n", trail, gcd(84, 3 * ten), tangled(ten), tangled(ten - 3));
    for (i = 0; i < 8; i++) {
        values[i] = i * i;
        for (j = 0;; j++) {
            if (j == 1) continue;
            if (j > i) break;
            do found += j; while (0);
        }
    }
    accumulate(&values[3], values, 8);
    printf("%d %d\n", found, values[3]);
    return 0;
}
