/* Members of a union that overlap only in part are copied with every byte. */
/* verify: role=pass feature=optimisation feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct triple { unsigned char bytes[3]; };
union overlay {
    struct { unsigned char lead; struct triple rest; } shifted;
    unsigned short halves[2];
};
int main(void)
{
    volatile int seed = 0x1122;
    union overlay overlay, copy;
    struct triple triple;
    overlay.halves[0] = seed;
    overlay.halves[1] = seed * 3;
    triple = overlay.shifted.rest;
    triple.bytes[1]++;
    overlay.shifted.rest = triple;
    copy = overlay;
    printf("%x %x %x\n", copy.halves[0], copy.halves[1], triple.bytes[0]);
    return 0;
}
