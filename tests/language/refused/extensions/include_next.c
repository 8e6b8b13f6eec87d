/* verify: role=gate flags="-std=c89 -pedantic-errors" */
int a;
#include_next <stddef.h> /* verify: refuse */
