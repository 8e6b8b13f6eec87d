/* verify: role=gate flags="-std=c89 -pedantic-errors" */
#frobnicate /* verify: refuse */
int a;
