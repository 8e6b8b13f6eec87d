/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#if 1 / 0 /* verify: refuse */
#endif
