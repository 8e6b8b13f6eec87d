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
