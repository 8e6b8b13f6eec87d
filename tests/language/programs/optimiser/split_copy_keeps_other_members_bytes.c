/* The padding of one member of a union holds the value of another, and is copied. */
/* verify: role=pass feature=optimisation feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
union either { struct { char tag; double real; } padded; long words[2]; long double extended; };
static union either source, destination;
int main(void)
{
    volatile long pattern = 0x0102030405060708;
    union either local;
    source.words[0] = pattern;
    source.words[1] = -pattern;
    local.extended = 1;
    local.padded.tag = 1;
    local = source;
    destination = local;
    printf("%lx %lx\n", destination.words[0], destination.words[1]);
    return 0;
}
