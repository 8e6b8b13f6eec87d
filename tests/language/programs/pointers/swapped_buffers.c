/* Two pointers that change places each turn may each mean either array. */
/* verify: role=pass role=regalloc feature=pointers feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    int front[2] = {1, 1}, back[2] = {0, 0};
    int *from = front, *to = back, *swap;
    volatile int turns = 5;
    while (turns--) {
        to[0] = from[1];
        to[1] = from[0] + from[1];
        printf("%d %d\n", front[1], back[1]);
        swap = from, from = to, to = swap;
    }
    return 0;
}
