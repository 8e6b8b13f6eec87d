/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
enum { A, }; /* verify: refuse */
