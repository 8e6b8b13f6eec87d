/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
a; /* verify: refuse */
