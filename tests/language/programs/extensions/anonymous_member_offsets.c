/* A member of nested anonymous members has the sum of their offsets, in a constant too. */
/* verify: role=declarator role=consteval feature=anonymous-members feature=initialisers */
int printf(const char *, ...);

static struct record {
    char tag;
    union { struct { short low; struct { char pad; long deep; }; }; double real; };
    struct { unsigned a : 3, b : 5; };
} record = {'r', 1, 2, 3, 4, 5};
static long *deep = &record.deep;

int main(void)
{
    printf("%d %ld\n", (int)((char *)deep - (char *)&record), *deep);
    printf("%d %d %d\n", record.low, record.b, (int)sizeof record);
    return 0;
}
