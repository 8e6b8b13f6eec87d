/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
enum { A, A }; /* verify: refuse */
