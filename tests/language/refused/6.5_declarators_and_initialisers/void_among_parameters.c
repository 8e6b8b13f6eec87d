/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(int, void); /* verify: refuse */
