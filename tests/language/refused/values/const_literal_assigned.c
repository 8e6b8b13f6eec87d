/* verify: role=typecheck */
void f(void) { (const int){1} = 2; } /* verify: refuse */
