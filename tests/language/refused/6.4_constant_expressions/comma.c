/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
enum { A = (1, 2) }; /* verify: refuse */
