/* verify: role=parse flags="-std=c89 -pedantic-errors" */
inline int g(void) { return 0; } /* verify: refuse */
