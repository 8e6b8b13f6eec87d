/* Padding takes no register, and an argument on the stack keeps its struct's alignment. A typedef's
   alignment has no part in either. */

#define ALIGNED(n) __attribute__((aligned(n)))

struct padded { int value; } ALIGNED(16);
struct padded_real { double value; } ALIGNED(16);
struct spread { float first; int second ALIGNED(8); };
struct line { long value; } ALIGNED(64);
typedef struct { long values[3]; } by_typedef ALIGNED(32);

struct padded add_padded(struct padded one, int between, struct padded other);
struct padded_real scale(struct padded_real given, double factor, long after);
struct spread swap_spread(struct spread given);
long spilled(long a, long b, long c, long d, long e, long f, char g, struct padded h, char i);
struct line add_lines(by_typedef first, by_typedef second, struct line line, by_typedef last);
long sum_variable(int count, ...);
extern char page ALIGNED(4096);
