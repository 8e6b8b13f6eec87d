/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
enum e *p; /* verify: refuse */
