/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
#include <stdbool.h> /* verify: refuse */
int x;
