#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NOTHING() ((void)0)
#define CHECKED(e) (NOTHING(), (e))

int work(void);
volatile int port;
volatile struct { int status; } *device;

void wasted(int a, int *p)
{
    a; /* unused-value: statement with no effect */
    a == 1; /* unused-value */
    work; /* unused-value */
    p[1]; /* unused-value */
    (long)a; /* unused-value */
    sizeof work(); /* unused-value */
    *p++; /* unused-value: value computed is not used */
    work() + 1; /* unused-value */
    a = (a, 1); /* unused-value: left-hand operand of comma expression has no effect */
    work(), 0; /* unused-value: right-hand operand of comma expression has no effect */
    work(), a, work(); /* unused-value */
    for (a; a; a++) {} /* unused-value */
    for (; a; a + 1) {} /* unused-value */
    a = ({ a + 1; a; }); /* unused-value */
}

void meant(int a, int *p, ...)
{
    va_list arguments;
    ;
    (void)a;
    (void)*p++;
    (void)(work() + 1);
    NOTHING();
    a = CHECKED(a);
    a = (work(), a);
    a++, --a, a += 1;
    a ? work() : 0;
    a ? (void)0 : (void)0;
    a || work();
    port;
    device->status;
    (int)work();
    __builtin_expect(work(), 0);
    a = __builtin_expect(a, a);
    ({ work(); a; });
    va_start(arguments, p);
    va_arg(arguments, int);
    va_end(arguments);
    assert(a);
    getc(stdin);
    memset(p, 0, 1);
    isalpha(work());
}
