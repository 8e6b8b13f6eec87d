/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
double a = 0x1p3; /* verify: refuse */
