/* verify: role=parse flags="-std=c89 -pedantic-errors" */
int a = sizeof int; /* verify: refuse */
