/* A store of another type, through another pointer, hides an earlier store to allocated memory. */
/* verify: role=pass feature=optimisation feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
void *malloc(unsigned long);
static float retype(void *storage, float *same)
{
    *(int *)storage = 1;
    *same = 2.5f;
    return *(float *)storage;
}
int main(void)
{
    void *volatile storage = malloc(sizeof(float));
    printf("%g\n", retype(storage, storage));
    return 0;
}
