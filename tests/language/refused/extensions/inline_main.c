/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
__inline__ int main(void) { return 0; } /* verify: refuse */
