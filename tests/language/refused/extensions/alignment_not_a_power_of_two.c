/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int odd __attribute__((aligned(3))); /* verify: refuse */
