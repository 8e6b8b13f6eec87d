/* A little of everything. */
#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

int printf(const char *, ...);

typedef struct { char tag; long total; } Sum;
enum { BASE = 2 * 5 - 1 };
static int numbers[] = {7, -3, BASE, 1 << 4, 'a' % 10};
volatile int two = 2;

static int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

static Sum add_up(const int *first, int count)
{
    Sum sum;
    sum.tag = 's';
    for (sum.total = 0; count > 0; count--)
        sum.total += *first++ - factorial(two);
    return sum;
}

int main(void)
{
    Sum sum = add_up(numbers, COUNT(numbers));
    unsigned char byte = 250;
    byte += 5 * two;
    printf("%c %ld\n", sum.tag, sum.total);
    printf("%d %d %d\n", factorial(3 + two), numbers[1] / two, byte);
    if (two > 1 && numbers[0] != 0)
        printf("%.2f %s\n", 7.0 / two, "one " "string");
    return 0;
}
