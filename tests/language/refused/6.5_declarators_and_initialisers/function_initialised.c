/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(void) = 0; /* verify: refuse */
