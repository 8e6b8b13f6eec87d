/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
char a[2] = "abc"; /* verify: refuse */
