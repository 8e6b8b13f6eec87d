/* Scalar arguments and results of the classes INTEGER, SSE and X87. */
signed char to_char(long value);
unsigned char to_unsigned_char(long value);
short to_short(long value);
unsigned short to_unsigned_short(long value);
int to_int(long value);
unsigned to_unsigned(long value);
float to_float(long double value);
long double to_long_double(float value);
const char *advance(const char *text, int count);

/* Each of these stores its arguments in `received`, in order. */
extern long double received[20];
void narrow(signed char, unsigned char, short, unsigned short, int, unsigned,
            signed char, unsigned char, short, unsigned short, int, unsigned);
void interleaved(long, float, long, double, long, float, long, double, long, float,
                 long, double, long, float, long, double, long, float, long, double);
void extended(long double, int, int, int, int, int, int, int, long double, int, long double);

/* No prototype: the default argument promotions apply. */
double old_style();
double prototyped_only_in_callee();
