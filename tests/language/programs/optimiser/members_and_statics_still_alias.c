/* Accesses that alias tags must not keep apart. The casts go beyond what 6.3 allows. */
/* verify: role=pass feature=optimisation */
#include "../check.h"

struct head { int kind; char mark; };
struct whole { int kind; char mark; int values[3]; struct head inner; };
struct pixel { unsigned char red, green, blue, alpha; };
struct overlay { union { struct { int x, y; }; int both[2]; float real[2]; }; };

static int never_written = 7, counted[4], handed_on, in_table;
static int *const table[] = {&in_table};
static const struct { signed char small; unsigned short wide; float real; const char *name; } fixed =
    {-2, 65535, 1.5f, "name"};

static int members(struct whole *whole, struct head *head, int *number, char *byte)
{
    int sum;
    whole->kind = whole->mark = whole->values[1] = 1;
    head->kind = head->mark = 2;
    *number = 3;
    sum = whole->kind * 100 + whole->mark * 10 + whole->values[1];
    *byte = 4;
    return sum * 10 + whole->mark;
}

static int nested(struct whole *whole, struct head *head)
{
    whole->inner.kind = 1;
    head->kind = 2;
    return whole->inner.kind;
}

static int as_word(struct pixel *pixel, unsigned *word)
{
    pixel->green = 1;
    *word = 0x200;
    return pixel->green;
}

static int overlaid(struct overlay *overlay, int index)
{
    int first;
    overlay->y = 1;
    overlay->both[index] = 2;
    first = overlay->y;
    overlay->real[index] = 0;
    return first * 10 + overlay->y;
}

static int statics(int *pointer, int index)
{
    handed_on = in_table = counted[1] = 1;
    *pointer = 2;
    *table[hide(0)] = 3;
    counted[index] = 4;
    return handed_on * 100 + in_table * 10 + counted[1];
}

int main(void)
{
    int (*volatile call_members)(struct whole *, struct head *, int *, char *) = members;
    int (*volatile call_nested)(struct whole *, struct head *) = nested;
    int (*volatile call_as_word)(struct pixel *, unsigned *) = as_word;
    int (*volatile call_statics)(int *, int) = statics;
    struct whole whole;
    struct overlay overlay;
    unsigned word;
    CHECK(20, overlaid(&overlay, hide(1)));
    CHECK(2234, call_members(&whole, (struct head *)&whole, &whole.values[1], &whole.mark));
    CHECK(2, call_nested(&whole, &whole.inner));
    CHECK(2, call_as_word((struct pixel *)&word, &word));
    CHECK(234, call_statics(&handed_on, 1));
    CHECK(7, never_written);
    CHECK(65533, fixed.small + fixed.wide);
    CHECK_FLOAT(1.5, fixed.real);
    CHECK_STRING("name", fixed.name);
    return finish();
}
