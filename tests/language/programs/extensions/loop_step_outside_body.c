/* The step of a for statement sees none of the declarations in its body. */
/* verify: role=symbols role=parse feature=mixed-declarations feature=scopes */
int printf(const char *, ...);

int main(void)
{
    int step = 1, total = 0;
    for (int i = 0, list[] = {5, 6, 7}; i < 3; i += step) {
        total += list[i];
        int step = 100, i = step;
        if (total) continue;
        total += i;
    }
    printf("%d\n", total);
    return 0;
}
