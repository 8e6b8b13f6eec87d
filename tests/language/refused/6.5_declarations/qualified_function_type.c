/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
typedef int t(void);
const t g; /* verify: refuse */
