/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a;
long a; /* verify: refuse */
