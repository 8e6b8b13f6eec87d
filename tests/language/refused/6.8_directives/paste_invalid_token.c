/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
#define A(x, y) x ## y
int a = 1 A(+, -) 2; /* verify: refuse */
