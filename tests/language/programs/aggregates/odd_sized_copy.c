/* Assigning a struct of an odd size writes no byte of its neighbours. */
/* verify: role=irgen feature=structs feature=arrays */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct three { char bytes[3]; };
struct seven { char bytes[7]; };
struct row { struct three three; char first; struct seven seven; char second; };

int main(void)
{
    struct row to = {{"ab"}, '<', {"cdefgh"}, '>'}, from = {{"AB"}, '!', {"CDEFGH"}, '!'};
    to.three = from.three;
    to.seven = from.seven;
    printf("%s%c%s%c\n", to.three.bytes, to.first, to.seven.bytes, to.second);
    return 0;
}
