/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#define defined 1 /* verify: refuse */
