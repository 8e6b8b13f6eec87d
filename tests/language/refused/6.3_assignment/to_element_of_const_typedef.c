/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
typedef int row[2]; extern const row a;
void f(void) { a[0] = 1; } /* verify: refuse */
