/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
const volatile int a = 1;
int b = a; /* verify: refuse */
