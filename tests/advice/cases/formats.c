#include <inttypes.h>
#include <libintl.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <wchar.h>

void note(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));
__attribute__((__format__(__scanf__, 1, 2))) int ask(const char *format, ...);
void when(const char *format) __attribute__((format(strftime, 1, 0)));
const char *translate(const char *text) __attribute__((format_arg(1)));
typedef void (*logger)(const char *, ...) __attribute__((format(printf, 1, 2)));
logger find_logger(const char *name);
void own(const char *format, ...);
static void syslog(int level, const char *format, ...) {}

static const char pattern[] = "%d";
char changing[] = "%d";

int i; unsigned u; long l; long long ll; short h; char c, text[8], *s; unsigned char *bytes;
float f; double d; long double ld; void *p; size_t z; wchar_t *wide; const int fixed = 1;
enum { one = 1 } e;
struct { unsigned few : 3; } bits;

void wrong_types(logger log)
{
    printf("%d", l); /* format: format '%d' expects argument of type 'int', but argument 2 has type 'long' */
    printf("%s", i); /* format: format '%s' expects argument of type 'char *', but argument 2 has type 'int' */
    printf("%ld", i); /* format */
    printf("%lld", l); /* format */
    printf("%u", z); /* format */
    printf("%f", i); /* format */
    printf("%f", ld); /* format */
    printf("%x", p); /* format */
    printf("%p", 0); /* format */
    printf("%s", p); /* format */
    printf("%s", &text); /* format */
    printf("%ls", s); /* format */
    printf("%d", NULL); /* format */
    printf("%*d", z, i); /* format: field width specifier '*' expects argument of type 'int', but argument 2 has type 'unsigned long' */
    printf("%.*s", l, s); /* format */
    printf("%2$d %1$s", i, s); /* format */ /* format */
    fprintf(stderr, "%c", s); /* format */
    sprintf(text, "%d", d); /* format */
    snprintf(text, 8, "%" PRId64, i); /* format */
    note(1, "%s", i); /* format: format '%s' expects argument of type 'char *', but argument 3 has type 'int' */
    log("%s", i); /* format */
    printf(pattern, s); /* format */
    printf(i ? "%d" : "%s", i); /* format */
    printf(gettext("%s"), i); /* format */
    printf(translate("%s"), i); /* format */
    scanf("%d", i); /* format: format '%d' expects argument of type 'int *', but argument 2 has type 'int' */
    scanf("%f", &d); /* format */
    sscanf(s, "%hd", &i); /* format */
    fscanf(stdin, "%[a-z]", &s); /* format */
    ask("%ms", s); /* format */
    scanf("%d", &fixed); /* format: writing into constant object (argument 2) */
}

void wrong_counts(void)
{
    printf("%d %s", i); /* format: format '%s' expects a matching 'char *' argument */
    printf("%*d", i); /* format */
    printf("%d", i, i); /* format-extra-args: too many arguments for format */
    scanf("%*d", &i); /* format-extra-args */
    printf(i ? "a" : "b", i); /* format-extra-args */
    printf("%1$d", i, i); /* format-extra-args: unused arguments in '$'-style format */
    printf("%2$d", i); /* format: operand number out of range in format */
    printf("%1$d %d", i, i); /* format: missing $ operand number in format */
    printf("%2$d", i, i); /* format: format argument 1 unused before used argument 2 in '$'-style format */
}

void wrong_formats(va_list rest)
{
    printf("%y", i); /* format: unknown conversion type character 'y' in format */
    printf("%\n"); /* format: unknown conversion type character '\x0a' in format */
    printf("100%"); /* format: spurious trailing '%' in format */
    printf("%l"); /* format: conversion lacks type at end of format */
    printf("%hs", s); /* format */
    printf("%05s", s); /* format: '0' flag used with '%s' printf format */
    printf("%.1c", c); /* format: precision used with '%c' printf format */
    scanf("%[]", s); /* format: no closing ']' for '%[' format */
    vprintf("%y", rest); /* format */
    printf(""); /* format-zero-length: zero-length printf format string */
    printf("a\0%d"); /* format-contains-nul: embedded '\0' in format */
}

void right(va_list rest)
{
    printf("%d %u %x %c %hd %hhu %d %d", u, i, h, c, i, c, e, bits.few);
    printf("%ld %lu %lld %qd %zu %zd %td %jd %" PRIu64, l, l, ll, ll, z, l, s - text, l, z);
    printf("%f %lf %g %Le %a", f, d, d, ld, d);
    printf("%s %s %s %ls %lc %p %p %p", s, text, bytes, wide, *wide, p, s, right);
    printf("%-+5d % d %#08x %'d %*.*f %.s %-10p", i, i, u, i, i, u, d, s, p);
    printf("100%% %m%n%hn", &i, &h);
    printf("%2$s %1$*3$d %1$d", i, s, i);
    printf(i == 1 ? "one" : "%d", i);
    printf(i ? s : "none", i);
    printf(s, i);
    printf(changing, s);
    vprintf("%d %s", rest);
    scanf("%d %u %hhd %hu %ld %lld %zu %f %lf %Lf", &u, &i, &c, &h, &l, &ll, &z, &f, &d, &ld);
    scanf("%7s %c %*d %*[^\n] %[]%] %[^]] %% %p %ms %n", text, &c, s, s, &p, &s, &i);
    when("%Y");
    own("%y", i);
    syslog(1, "%y");
    find_logger("%s");
}
