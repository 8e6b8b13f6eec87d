/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a;
enum { A = (a = 1) }; /* verify: refuse */
