/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a, b;
long c = &a - &b; /* verify: refuse */
