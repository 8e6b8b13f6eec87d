/* verify: role=typecheck */
int a[2] = {.m = 1}; /* verify: refuse */
