/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
char *s = "\x100"; /* verify: refuse */
