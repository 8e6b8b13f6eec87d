/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(a, b); /* verify: refuse */
