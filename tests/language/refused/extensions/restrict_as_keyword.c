/* verify: role=parse flags="-std=c89 -pedantic-errors" */
void copy(char *restrict to); /* verify: refuse */
