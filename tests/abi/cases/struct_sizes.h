/* Structures of every size from 1 to 17 bytes, and two larger, as arguments and results. */
#define EACH_SIZE(apply) \
    apply(1) apply(2) apply(3) apply(4) apply(5) apply(6) apply(7) apply(8) apply(9) apply(10) \
    apply(11) apply(12) apply(13) apply(14) apply(15) apply(16) apply(17) apply(33) apply(200)

/* The result is a - b + c + last, byte by byte. Two-eightbyte `c` finds one register left. */
#define DECLARE(size) \
    struct bytes##size { unsigned char at[size]; }; \
    struct bytes##size combine##size(struct bytes##size a, struct bytes##size b, int first, \
                                     struct bytes##size c, int last);
EACH_SIZE(DECLARE)
