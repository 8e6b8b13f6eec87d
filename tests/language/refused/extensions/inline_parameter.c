/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(__inline__ int a); /* verify: refuse */
