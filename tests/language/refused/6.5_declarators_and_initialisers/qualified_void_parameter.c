/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(const void); /* verify: refuse */
