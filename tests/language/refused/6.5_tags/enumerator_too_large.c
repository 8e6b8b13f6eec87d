/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
enum { A = 2147483648 }; /* verify: refuse */
