/* verify: role=parse flags="-std=c89 -pedantic-errors" */
int while; /* verify: refuse */
