/* verify: role=symbols */
int n;
int *p = (int[]){n}; /* verify: refuse */
