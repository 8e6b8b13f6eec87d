/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
const char *name = __func__; /* verify: refuse */
