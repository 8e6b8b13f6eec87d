/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
#include <stddef.h>
int a = NULL; /* verify: refuse */
