/* A packed struct goes in registers if its members happen to be aligned, and else in memory. */

#define PACKED __attribute__((packed))

struct misaligned { char tag; int value; } PACKED;
struct lucky { float real; int value; char tag; } PACKED;
struct bits { char tag; long wide : 60; int narrow : 11; } PACKED;
struct holder { char tag; struct { short inner; } part; };
struct shifted { char tag; struct holder holder; } PACKED;
#pragma pack(4)
struct halfway { float first; double second; };
#pragma pack()
typedef long loose_long __attribute__((aligned(4)));
struct loose { int first; loose_long second; };

struct misaligned bump_misaligned(int before, struct misaligned given, int after);
struct lucky bump_lucky(struct lucky given, double after);
struct bits bump_bits(struct bits given, int after);
struct holder unwrap(struct shifted given, struct holder other);
struct halfway bump_halfway(struct halfway given, double after);
long sum_loose(struct loose given, long after);

/* Only an array's first element need be aligned. A bit-field need be only if it is in a union, or
   is as good as a plain integer. */

struct pair { struct { float real; short tag; } PACKED items[2]; };
struct whole { char tag; struct { int bits : 16; } inner; } PACKED;
struct partial { char tag; struct { int bits : 15; } inner; } PACKED;
struct chosen { char tag; union { int bits : 15; } inner; } PACKED;

struct pair gather(struct pair pair, struct whole whole, struct partial partial,
                   struct chosen chosen, int after);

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

/* A flexible array member is not passed, and has no part in how its struct is. */

struct reals { float scale; int rest[]; };
struct mixed { double real; char tag; char rest[]; };
struct wide { int count; long double rest[]; };

struct reals double_reals(struct reals given, int after);
struct mixed bump_mixed(struct mixed given, double after);
int count_wide(int before, struct wide given, int after);
extern struct reals table;
