/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a;
int b = a++; /* verify: refuse */
