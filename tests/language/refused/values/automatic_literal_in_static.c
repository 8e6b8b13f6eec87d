/* verify: role=consteval */
void f(void) { static int *p = (int[]){1}; } /* verify: refuse */
