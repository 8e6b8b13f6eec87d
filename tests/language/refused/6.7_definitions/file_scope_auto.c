/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
auto int a; /* verify: refuse */
