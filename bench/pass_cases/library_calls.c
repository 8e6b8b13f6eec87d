/* Lines put together by sprintf, and squares taken by pow. */
#include <math.h>
#include <stdio.h>

int main(void)
{
    static const char *const words[] = {"north", "east", "south", "west"};
    char line[32];
    double total = 0;
    long i;
    for (i = 0; i < 3000000; i++) {
        sprintf(line, "%s", words[i % 4]);
        total += pow(line[i % 3] - 100.5, 2);
    }
    printf("%.0f\n", total);
    return 0;
}
