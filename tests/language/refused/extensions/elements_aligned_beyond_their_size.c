/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
typedef int wide __attribute__((aligned(16)));
wide several[2]; /* verify: refuse */
