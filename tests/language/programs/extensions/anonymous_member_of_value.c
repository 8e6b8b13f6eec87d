/* An anonymous member is reached in a returned value; a named member's names stay its own. */
/* verify: role=typecheck role=irgen feature=anonymous-members feature=unions */
int printf(const char *, ...);

union word { struct { short low, high; }; struct { int low; } whole; };
static union word make(short low, short high)
{
    union word word = {{low, high}};
    return word;
}

int main(void)
{
    printf("%d %d %x\n", make(1, 2).low, make(3, 4).high, make(5, 6).whole.low);
    return 0;
}
