/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m : 2; } s;
int a = sizeof s.m; /* verify: refuse */
