/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
enum { A = (int)(1.0 + 2.0) }; /* verify: refuse */
