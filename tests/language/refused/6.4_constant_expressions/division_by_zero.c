/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a = 1 / 0; /* verify: refuse */
