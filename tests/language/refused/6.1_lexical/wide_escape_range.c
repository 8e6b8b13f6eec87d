/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
int c = L'\x100000000'; /* verify: refuse */
