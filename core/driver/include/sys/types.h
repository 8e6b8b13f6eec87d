/* The C library's <sys/types.h>, in which register_t has 64 bits only for gcc. */

#ifndef __C89_SYS_TYPES_H
#define __C89_SYS_TYPES_H

#pragma push_macro("register_t")
#undef register_t
#define register_t __c89_narrow_register_t
#include_next <sys/types.h>
#undef register_t
typedef long register_t;
#pragma pop_macro("register_t")

#endif
