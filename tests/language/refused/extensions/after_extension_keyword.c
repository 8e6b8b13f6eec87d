/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
__extension__ long long excused;
long long next; /* verify: refuse */
