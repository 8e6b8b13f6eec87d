/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#include 1 /* verify: refuse */
