/* verify: role=parse flags="-std=c89 -pedantic-errors" */
void f(void) { do ; until (1); } /* verify: refuse */
