/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#include "no_such_header.h" /* verify: refuse */
