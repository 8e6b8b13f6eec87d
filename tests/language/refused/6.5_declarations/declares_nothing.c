/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int; /* verify: refuse */
