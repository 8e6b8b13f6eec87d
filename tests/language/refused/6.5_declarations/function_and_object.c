/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(void);
int g; /* verify: refuse */
