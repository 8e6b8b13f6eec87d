/* verify: role=typecheck */
void *f(void) { return __builtin_alloca(); } /* verify: refuse */
