/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
extern const int fixed;
void change(__typeof__(fixed) copy) { copy = 1; } /* verify: refuse */
