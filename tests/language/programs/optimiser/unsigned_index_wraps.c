/* The constant in an unsigned index cannot move to the address, because the index wraps. */
/* verify: role=pass role=isel feature=optimisation feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int table[] = {10, 11, 12, 13, 14, 15};
int main(void)
{
    volatile unsigned largest = 0xffffffff, half = 0x80000000;
    unsigned index = largest, middle = half;
    printf("%d %d\n", table[index + 3], table[(middle + 2) * 2]);
    printf("%d %d\n", table[(int)(middle + 0x80000001)], table[(unsigned char)(index + 6)]);
    return 0;
}
