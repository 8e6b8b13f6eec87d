/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
char a[] = L"abc"; /* verify: refuse */
