/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#define A 1
#define A 2 /* verify: refuse */
