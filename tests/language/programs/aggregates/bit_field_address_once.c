/* Updating a bit-field evaluates the expression that locates it once. */
/* verify: role=irgen feature=bit-fields feature=arrays */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static struct { unsigned low : 3, high : 6; } items[3] = {{1, 10}, {2, 20}, {3, 30}};
static int calls;
static int next(void) { return calls++; }

int main(void)
{
    items[next()].high <<= 3;
    items[next()].low--;
    ++items[next()].high;
    printf("%d: %d %d %d\n", calls, items[0].high, items[1].low, items[2].high);
    return 0;
}
