/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(int);
int g(int, ...); /* verify: refuse */
