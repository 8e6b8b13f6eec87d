/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
enum { A = 2147483647, B }; /* verify: refuse */
