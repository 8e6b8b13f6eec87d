/* verify: role=symbols */
void f(void) { goto in; ({ in: 1; }); } /* verify: refuse */
