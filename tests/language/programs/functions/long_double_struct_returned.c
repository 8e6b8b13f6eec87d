/* A structure of one long double is returned on the x87 stack, and popped even if unused. */
/* verify: role=isel feature=struct-values feature=long-double */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct boxed { long double value; };
static struct boxed halve(struct boxed box) { box.value /= 2; return box; }
int main(void)
{
    struct boxed (*volatile call)(struct boxed) = halve;
    struct boxed box = {12};
    int i;
    for (i = 0; i < 10; i++)
        call(box);
    printf("%Lg %Lg\n", call(call(box)).value, box.value);
    return 0;
}
