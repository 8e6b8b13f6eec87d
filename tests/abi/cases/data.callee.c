#include "data.h"

struct record records[2] = {{0}, {1, -2, 3, -4, 5.5, 6.25L, "ab", ON}};
struct bits bits = {1, -60, 200000, -1, 30000000, 1, 7};
const unsigned long sizes[2] = {sizeof(struct record), sizeof(struct bits)};
char odd_byte = 1, long_array[16] = {1};
int *const pointer_to_callers = &owned_by_caller;
Function functions[3] = {callee_function, caller_function, atoi};

int callee_function(void) { return ++owned_by_caller + caller_function(); }
Function library_function(void) { return atoi; }
void negate_fields(struct bits *to) { to->b = -to->b; to->d = -to->d; to->e = -to->e; }
