/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
#include <stdio.h>
int a[1] = {0, EOF}; /* verify: refuse */
