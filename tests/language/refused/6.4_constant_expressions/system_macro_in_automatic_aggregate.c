/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
#include <errno.h>
void f(void) { int a[1] = {errno}; } /* verify: refuse */
