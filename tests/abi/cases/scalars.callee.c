#include "scalars.h"

long double received[20];

signed char to_char(long value) { return value; }
unsigned char to_unsigned_char(long value) { return value; }
short to_short(long value) { return value; }
unsigned short to_unsigned_short(long value) { return value; }
int to_int(long value) { return value; }
unsigned to_unsigned(long value) { return value; }
float to_float(long double value) { return value; }
long double to_long_double(float value) { return value / 3.0L; }
const char *advance(const char *text, int count) { return text + count; }

#define STORE(a, b, c, d) (*next++ = a, *next++ = b, *next++ = c, *next++ = d)

void narrow(signed char a, unsigned char b, short c, unsigned short d, int e, unsigned f,
            signed char g, unsigned char h, short i, unsigned short j, int k, unsigned l)
{
    long double *next = received;
    STORE(a, b, c, d); STORE(e, f, g, h); STORE(i, j, k, l);
}

void interleaved(long a, float b, long c, double d, long e, float f, long g, double h, long i, float j,
                 long k, double l, long m, float n, long o, double p, long q, float r, long s, double t)
{
    long double *next = received;
    STORE(a, b, c, d); STORE(e, f, g, h); STORE(i, j, k, l); STORE(m, n, o, p); STORE(q, r, s, t);
}

void extended(long double a, int b, int c, int d, int e, int f, int g, int h, long double i, int j, long double k)
{
    long double *next = received;
    STORE(a, b, c, d); STORE(e, f, g, h); STORE(i, j, k, 0);
}

double old_style(small, single, half) char small; float single; short half;
{
    return small * 100 + single * 10 + half;
}

double prototyped_only_in_callee(int whole, double part) { return whole - part; }
