/* verify: role=parse flags="-std=c89 -pedantic-errors" */
return 0; /* verify: refuse */
