#include <stdlib.h>
#include "ext_inline.h"

extern int shared(int);

int declared_before(void);
inline int declared_before(void) { return 7; }
extern inline int said_extern(void) { return 8; }
inline int declared_after(void) { return 9; }
int declared_after(void);

int (*other_address(void))(int) { return shared; }
int other_calls(void) { return shared(1) + never_external(3) + reserved_spelling() + counter(); }
