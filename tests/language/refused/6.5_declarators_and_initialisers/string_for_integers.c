/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
long a[] = "abc"; /* verify: refuse */
