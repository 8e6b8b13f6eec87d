/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#elif 1 /* verify: refuse */
