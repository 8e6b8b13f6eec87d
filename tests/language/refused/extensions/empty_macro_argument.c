/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
#define A(x, y) x y
int a = A(, 1); /* verify: refuse */
