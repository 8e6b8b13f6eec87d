/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#line 3 name /* verify: refuse */
