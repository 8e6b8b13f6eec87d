/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#ifdef A B /* verify: refuse */
#endif
