/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#if 9223372036854775807 + 1 /* verify: refuse */
#endif
