/* Sizes beyond 32 bits are exact in types of which no object is made. */
/* verify: role=declarator role=consteval feature=arrays feature=sizeof */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

typedef char Plane[65536][65537];
struct vast { char first; Plane planes[3]; long last; };

int main(void)
{
    printf("%lu %lu\n", sizeof(Plane), sizeof(struct vast));
    printf("%lu\n", sizeof(int[sizeof(Plane) + 1]));
    return 0;
}
