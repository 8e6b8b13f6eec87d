/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct s f(void) { } /* verify: refuse */
