/* verify: role=parse flags="-std=c89 -pedantic-errors" */
int a[2] = {[1] = 1}; /* verify: refuse */
