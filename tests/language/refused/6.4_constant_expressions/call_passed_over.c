/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a, g(void);
int b = 0 && a + g(); /* verify: refuse */
