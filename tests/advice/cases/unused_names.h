static const int offered_constant = 1;
static __inline int offered_function(void) { return 2; }
