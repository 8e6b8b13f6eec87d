/* The C library's <features.h>, set as for gcc in spite of our having neither __GNUC__ nor
   __STDC_VERSION__. */

#ifndef __C89_FEATURES_H
#define __C89_FEATURES_H

/* Offsets and times have 64 bits anyway. Asked for that, glibc would rename open, stat and many
   more with macros, which would catch the program's own members and variables too. */
#pragma push_macro("_FILE_OFFSET_BITS")
#pragma push_macro("_TIME_BITS")
#undef _FILE_OFFSET_BITS
#undef _TIME_BITS
#include_next <features.h>
#pragma pop_macro("_FILE_OFFSET_BITS")
#pragma pop_macro("_TIME_BITS")

/* The default dialect has the library of C11, even if the program asks for an early POSIX.
   Otherwise strtoll, strtof and their kin would be undeclared, and taken to return int. */
#if defined __GLIBC__ && !defined __STRICT_ANSI__
#define __USE_ISOC95 1
#define __USE_ISOC99 1
#define __USE_ISOC11 1
/* In scanf, %a reads a floating number. */
#undef __GLIBC_USE_DEPRECATED_SCANF
#define __GLIBC_USE_DEPRECATED_SCANF 0
#endif

#endif
