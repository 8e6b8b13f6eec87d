/* Variadic calls, and a va_list that one side starts and the other reads. */
#include <stdarg.h>

struct big { long values[3]; };

/* These read one decimal digit per letter of `kinds`: int, long, pointer, double, Long double. */
double digits(const char *kinds, ...);
double digits_from(const char *kinds, va_list list);
int next_int(va_list *list);

/* These add the variadic int and double to a digest of fixed arguments that use up registers. */
double after_integers(int, int, int, int, int, int, int, ...);
double after_doubles(double, double, double, double, double, double, double, double, double, ...);
double after_memory(struct big, long double, ...);
