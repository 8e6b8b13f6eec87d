/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#define A 1+2
#define A 1 + 2 /* verify: refuse */
