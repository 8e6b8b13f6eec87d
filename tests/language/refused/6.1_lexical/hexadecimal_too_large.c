/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
unsigned long a = 0x10000000000000000; /* verify: refuse */
