/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
static int a = 1;
static int a = 1; /* verify: refuse */
