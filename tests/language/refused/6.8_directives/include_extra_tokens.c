/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#include <stddef.h> A /* verify: refuse */
