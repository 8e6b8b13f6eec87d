/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
extern const int a;
int b = a; /* verify: refuse */
const int a = 1;
