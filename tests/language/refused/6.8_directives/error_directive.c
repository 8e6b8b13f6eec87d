/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#error stop /* verify: refuse */
