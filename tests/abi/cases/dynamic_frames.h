/* Frames that grow by alloca or are realigned, with arguments on the stack in both directions. */
struct wide { long values[5]; } __attribute__((aligned(64)));

/* Nonzero if `wide` is misaligned, or the arguments are not 1 to 7, {8, ..., 9} and 10. */
long damage(long a, long b, long c, long d, long e, long f, long g, struct wide wide, long h);
long variadic_damage(int count, ...);

/* The same of its own arguments and blocks, once it has called these with such arguments. */
long grow(long a, long b, long c, long d, long e, long f, long g, struct wide wide, long h,
          long (*fixed)(long, long, long, long, long, long, long, struct wide, long),
          long (*variadic)(int, ...));

#define DAMAGE(wide) \
    (a != 1 || b != 2 || c != 3 || d != 4 || e != 5 || f != 6 || g != 7 || h != 10 \
     || wide.values[0] != 8 || wide.values[4] != 9 || misalignment(&wide, 64))

static long misalignment(void *pointer, long alignment)
{
    volatile long address = (long)pointer;
    return address % alignment;
}

#define VARIADIC_BODY { \
        va_list list; \
        long *numbers = __builtin_alloca(count * sizeof *numbers), i, sum = 0; \
        struct wide wide; \
        va_start(list, count); \
        for (i = 0; i < count; i++) \
            numbers[i] = va_arg(list, long); \
        wide = va_arg(list, struct wide); \
        for (i = 0; i < count; i++) \
            sum += numbers[i] != i + 1; \
        sum += wide.values[0] != 8 || wide.values[4] != 9 || va_arg(list, double) != 0.5; \
        va_end(list); \
        return sum; \
    }
