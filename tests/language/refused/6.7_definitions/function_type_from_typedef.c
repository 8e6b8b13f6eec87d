/* verify: role=parse flags="-std=c89 -pedantic-errors" */
typedef int t(void);
t f { } /* verify: refuse */
