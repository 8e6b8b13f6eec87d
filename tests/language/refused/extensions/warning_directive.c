/* verify: role=gate flags="-std=c89 -pedantic-errors" */
#warning careful /* verify: refuse */
int x;
