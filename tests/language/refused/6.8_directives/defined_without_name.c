/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#if defined(1) /* verify: refuse */
#endif
