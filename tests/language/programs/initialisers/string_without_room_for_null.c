/* A string that exactly fills its array writes no null beyond it. */
/* verify: role=irgen role=typecheck feature=initialisers feature=string-literals */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct tight { char text[3]; char after; };
static char rows[2][2] = {"ab", "cd"};

int main(void)
{
    struct tight tight = {"xyz", '!'};
    char nulls[3] = "\0\0z";
    signed char one[1] = "\377";
    printf("%.3s%c %.2s%.2s\n", tight.text, tight.after, rows[0], rows[1]);
    printf("%d %d\n", nulls[2], one[0]);
    return 0;
}
