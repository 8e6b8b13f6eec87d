/* Included by two units. Only ext_inline.other.c makes `shared` external. */
inline int shared(int n) { return n + 1; }
inline int never_external(int n) { return n < 2 ? 1 : n * never_external(n - 1); }
__inline int reserved_spelling(void) { static const int five = 5; return five; }
static inline int counter(void) { static int count; return ++count; }
