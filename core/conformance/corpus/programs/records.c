/* Layout, bit-fields, copies and pointers. */
int printf(const char *, ...);

#define OFFSET(type, member) ((int)(unsigned long)&((type *)0)->member)

struct padded { char a; double b; short c; };
struct nested { char tag; struct padded inner[2]; char tail[3]; };
struct bits { unsigned low : 3; int sign : 4; unsigned : 0; unsigned wide : 30, over : 5; char c; };
union pun { unsigned whole; unsigned char bytes[5]; };
struct odd { char text[7]; };

static struct bits preset = {5, -3, 1000, 17, 'x'};
volatile int nine = 9;

static struct odd shifted(struct odd odd) { odd.text[0]++; return odd; }

int main(void)
{
    struct nested first = {'n', {{1, 2.5, 3}, {4, 5.5, 6}}, "ab"}, second, *pointer = &second;
    struct padded *walker;
    struct bits bits;
    struct odd odd = {"abcdef"}, other;
    union pun pun = {0x01020304};
    int matrix[3][4], i;
    printf("%d %d %d\n", (int)sizeof(struct padded), (int)sizeof first, (int)sizeof pun);
    printf("%d %d %d\n", OFFSET(struct padded, c), OFFSET(struct nested, tail), (int)sizeof bits);
    second = first;
    first.inner[1].c = 0;
    walker = pointer->inner;
    walker++;
    printf("%d %g %s %d\n", walker->c, walker[-1].b, second.tail, (int)(walker - second.inner));
    bits = preset;
    bits.low += nine, bits.sign -= 2, bits.over = ~0;
    printf("%d %d %d %d %c\n", bits.low, bits.sign, bits.wide, bits.over, bits.c);
    printf("%d %d\n", (bits.low = nine), preset.low - 6 < 0);
    other = nine ? shifted(odd) : odd;
    printf("%s %s %d\n", odd.text, other.text, pun.bytes[0]);
    for (i = 0; i < 12; i++)
        matrix[i / 4][i % 4] = i * nine;
    printf("%d %d %d\n", *(*(matrix + 2) + 1), 3[matrix[1]], &matrix[2][0] > matrix[1]);
    return 0;
}
