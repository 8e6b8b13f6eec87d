/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(auto int a); /* verify: refuse */
