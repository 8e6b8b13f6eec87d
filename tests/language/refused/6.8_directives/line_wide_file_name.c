/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#line 3 L"name.c" /* verify: refuse */
