/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#define 1 2 /* verify: refuse */
