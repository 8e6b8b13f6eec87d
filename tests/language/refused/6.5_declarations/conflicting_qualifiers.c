/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
extern int a;
extern const int a; /* verify: refuse */
