/* verify: role=parse flags="-std=c89 -pedantic-errors" */
void f(void) { (int){1}; } /* verify: refuse */
