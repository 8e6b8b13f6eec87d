/* verify: role=preprocess flags="-std=c89 -pedantic-errors" */
int a;
#define A(...) __VA_ARGS__ /* verify: refuse */
