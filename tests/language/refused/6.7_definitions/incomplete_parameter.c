/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct s;
void f(struct s a) { } /* verify: refuse */
