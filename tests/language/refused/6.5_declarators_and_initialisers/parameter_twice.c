/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(int a, int a); /* verify: refuse */
