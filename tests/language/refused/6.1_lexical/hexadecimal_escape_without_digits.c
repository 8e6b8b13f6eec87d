/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
char *s = "\xg"; /* verify: refuse */
