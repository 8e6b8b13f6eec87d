/* What a call preserves: callee-saved registers and stack alignment, through callbacks too. */
struct big { long values[3]; };

/* Keeps many values alive across a call of `callback`, and returns their digest. */
unsigned long busy(unsigned long seed, unsigned long (*callback)(unsigned long));

/* The distance of a 16-byte aligned local from its alignment; `count` ints follow. */
int misalignment(int count, ...);
int misalignment_in_callback(int (*callback)(int, ...));

struct big transform(struct big (*callback)(struct big, float), struct big value);

/* The body of `busy`, so that each side can compile it and compare. */
#define BUSY_BODY { \
        unsigned long a = callback(seed), b = callback(a), c = callback(b), d = callback(c); \
        unsigned long e = callback(d), f = callback(e), g = callback(f), h = callback(g); \
        double real = (double)(h % 1000) / 8; \
        unsigned long i = callback(h); \
        return a + 3 * b + 5 * c + 7 * d + 11 * e + 13 * f + 17 * g + 19 * h + i + (long)(real * 8); \
    }
