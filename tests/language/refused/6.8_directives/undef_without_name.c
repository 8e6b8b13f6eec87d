/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#undef /* verify: refuse */
