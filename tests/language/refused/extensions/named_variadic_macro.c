/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#define A(rest...) rest /* verify: refuse */
