/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#ifdef /* verify: refuse */
#endif
