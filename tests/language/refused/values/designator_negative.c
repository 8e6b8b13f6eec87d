/* verify: role=typecheck */
int a[] = {[-1] = 1}; /* verify: refuse */
