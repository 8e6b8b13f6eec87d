/* A flexible array member is not passed, and has no part in how its struct is. */

struct reals { float scale; int rest[]; };
struct mixed { double real; char tag; char rest[]; };
struct wide { int count; long double rest[]; };

struct reals double_reals(struct reals given, int after);
struct mixed bump_mixed(struct mixed given, double after);
int count_wide(int before, struct wide given, int after);
extern struct reals table;
