/* Variable arguments (C90 7.8), laid out as in the System V AMD64 ABI, 3.5.7.

   A C library header that defines __need___va_list gets only the type, as __gnuc_va_list. */

#ifndef __GNUC_VA_LIST
#define __GNUC_VA_LIST
typedef struct __va_list_tag {
    unsigned int __gp_offset;
    unsigned int __fp_offset;
    void *__overflow_arg_area;
    void *__reg_save_area;
} __gnuc_va_list[1];
#endif

#ifdef __need___va_list
#undef __need___va_list
#elif !defined _STDARG_H
#define _STDARG_H

/* <stdio.h> may have declared it, as POSIX asks. */
#ifndef _VA_LIST_DEFINED
#define _VA_LIST_DEFINED
typedef __gnuc_va_list va_list;
#endif

#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_end(list) __builtin_va_end(list)
#define __va_copy(destination, source) __builtin_va_copy(destination, source)

/* C90 leaves this name to the program. */
#ifndef __STRICT_ANSI__
#define va_copy(destination, source) __builtin_va_copy(destination, source)
#endif

#endif
