/* Jumping back over a declaration initialises the same object again. */
/* verify: role=irgen feature=mixed-declarations feature=storage-duration */
int printf(const char *, ...);

int main(void)
{
    int round = 0, *first = 0;
    again:
    round++;
    int value = round * 10, list[3] = {value};
    if (!first) first = &value;
    printf("%d %d %d\n", *first, list[0], list[2]++);
    if (round < 2) goto again;
    return 0;
}
