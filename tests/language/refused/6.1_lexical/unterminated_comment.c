/* verify: role=preprocess flags="-std=c89 -pedantic-errors" refuse=3 */
int a;
/* never closed
int b;
