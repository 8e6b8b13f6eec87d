/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
#include <stdarg.h>
void f(va_list a) { (void)va_copy; } /* verify: refuse */
