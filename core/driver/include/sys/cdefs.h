/* The C library's <sys/cdefs.h>. Its stand-in for a flexible array member has one element, which
   would make struct inotify_event and others larger than the kernel's. */

#ifndef __C89_SYS_CDEFS_H
#define __C89_SYS_CDEFS_H

#include_next <sys/cdefs.h>

#undef __flexarr
#define __flexarr []
#undef __glibc_c99_flexarr_available
#define __glibc_c99_flexarr_available 1

#endif
