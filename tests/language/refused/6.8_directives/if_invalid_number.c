/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#if 1x /* verify: refuse */
#endif
