/* A pointer that is copied a byte at a time can still change its object. */
/* verify: role=pass feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    int object = 1, *original = &object, *copy = 0;
    unsigned char *from = (unsigned char *)&original, *to = (unsigned char *)&copy;
    unsigned i;
    for (i = 0; i < sizeof copy; i++)
        to[i] = from[i];
    object = 2;
    *copy *= 21;
    printf("%d %d\n", object, copy == original);
    return 0;
}
