/* verify: role=typecheck */
int a[] = {[0x4000000000000000] = 1}; /* verify: refuse */
