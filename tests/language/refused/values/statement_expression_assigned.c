/* verify: role=typecheck */
void f(int i) { ({ i + 1; }) = 1; } /* verify: refuse */
