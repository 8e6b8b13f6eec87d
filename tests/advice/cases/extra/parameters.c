int declared(int named);

int idle(int a, int b) { return b; } /* unused-parameter: unused parameter 'a' */
void set(int a) { a = 1; } /* unused-but-set-parameter: parameter 'a' set but not used */
void old(a) int a; {} /* unused-parameter */
void excused(int a __attribute__((unused)), __attribute__((unused)) int b, int c) { (void)c; }
void written(int a[], int *p, int (*f)(int inner)) { a[0] = 1; *p = 1; f(1); }
