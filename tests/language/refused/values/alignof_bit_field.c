/* verify: role=typecheck */
struct s { int m : 1; } x;
int n = __alignof__(x.m); /* verify: refuse */
