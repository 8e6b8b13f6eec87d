/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a;
struct s { int m : a; }; /* verify: refuse */
