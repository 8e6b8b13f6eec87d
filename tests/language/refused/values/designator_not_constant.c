/* verify: role=symbols */
int n;
int a[2] = {[n] = 1}; /* verify: refuse */
