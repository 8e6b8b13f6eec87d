/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
unsigned long a = 18446744073709551616; /* verify: refuse */
