/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void *alloca(unsigned long);
void *f(void) { return alloca(1); } /* verify: refuse */
