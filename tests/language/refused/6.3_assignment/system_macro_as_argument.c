/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
#include <stdio.h>
void f(void) { puts(EOF); } /* verify: refuse */
