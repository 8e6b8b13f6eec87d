/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
int c = '\400'; /* verify: refuse */
