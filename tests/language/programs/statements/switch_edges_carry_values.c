/* Many cases that go straight to one join each bring their own values. */
/* verify: role=regalloc feature=switch feature=register-pressure */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int shuffle(int choice, int first, int second, int third)
{
    int left = first, right = second;
    switch (choice) {
    case 0: case 4: break;
    case 1: left = second; right = first; break;
    case 2: left = third;
    case 3: right = left; break;
    case 5: right = third; break;
    default: left = right = choice;
    }
    return left * 10 + right;
}
int main(void)
{
    int (*volatile call)(int, int, int, int) = shuffle;
    int choice;
    for (choice = 0; choice < 7; choice++)
        printf("%d\n", call(choice, 1, 2, 3));
    return 0;
}
