/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(void);
long g(void); /* verify: refuse */
