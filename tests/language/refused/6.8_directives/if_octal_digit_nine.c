/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#if 09 /* verify: refuse */
#endif
