/* Each step of an address constant is scaled by the type that it has at that point. */
/* verify: role=consteval feature=initialisers feature=constant-expressions feature=arrays */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static struct { long head; short grid[3][4]; } records[2];
static short (*row)[4] = records[1].grid + 2, *cell = &(*(records + 1)).grid[2][3] - 2;
static char *end = (char *)(&records + 1) - 1, *reversed = (char *)&1[records].head;
static short *stepped = &*&records->grid[1][0] + sizeof(char[3]) + -1L;
#define OFFSET(pointer) (int)((char *)(pointer) - (char *)records)

int main(void)
{
    printf("%d %d %d\n", OFFSET(row), OFFSET(cell), OFFSET(end));
    printf("%d %d\n", OFFSET(reversed), OFFSET(stepped));
    return 0;
}
