/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
long a = 1LL; /* verify: refuse */
