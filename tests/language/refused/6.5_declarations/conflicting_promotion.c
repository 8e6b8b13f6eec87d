/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g();
int g(float); /* verify: refuse */
