/* verify: role=typecheck */
long f(long n) { return __builtin_expect(n); } /* verify: refuse */
