/* verify: role=typecheck */
void f(int i) { i = ({ if (i) i++; }); } /* verify: refuse */
