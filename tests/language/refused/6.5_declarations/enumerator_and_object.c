/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
enum { A };
int A; /* verify: refuse */
