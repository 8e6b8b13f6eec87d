/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#if 1 /* verify: refuse */
