/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
#define A(x) x
int a = A(1; /* verify: refuse */
