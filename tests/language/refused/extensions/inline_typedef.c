/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
typedef __inline__ int t(void); /* verify: refuse */
