/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
void f(int a) { switch (a) { case 1: default: } } /* verify: refuse */
