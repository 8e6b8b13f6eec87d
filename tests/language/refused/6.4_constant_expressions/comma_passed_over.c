/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a = 1 ? 2 : (3, 4); /* verify: refuse */
