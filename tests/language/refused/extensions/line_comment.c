/* verify: role=gate flags="-std=c89 -pedantic-errors" */
int a; // comment /* verify: refuse */
