/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
#include <signal.h>
void *f(void) { return SIG_IGN; } /* verify: refuse */
