/* verify: role=typecheck */
int a[2] = {[2] = 1}; /* verify: refuse */
