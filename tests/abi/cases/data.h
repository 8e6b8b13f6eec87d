/* Objects that both sides see: layout, alignment, and the identity of addresses. */
struct record { char a; short b; char c; long d; float e; long double f; char g[3]; enum { OFF, ON } h; };
struct bits { char a; int b : 7; unsigned c : 18; int : 0; signed d : 2; unsigned : 5, e : 25, f : 1; char g; };

extern struct record records[2];
extern struct bits bits;
extern const unsigned long sizes[2];
extern char odd_byte, long_array[16];
extern int owned_by_caller;
extern int *const pointer_to_callers;

int callee_function(void);
int caller_function(void);
int atoi(const char *);
typedef int (*Function)();
extern Function functions[3];
Function library_function(void);
void negate_fields(struct bits *);
