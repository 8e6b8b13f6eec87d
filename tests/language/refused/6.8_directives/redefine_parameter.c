/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#define A(x) 1
#define A(y) 1 /* verify: refuse */
