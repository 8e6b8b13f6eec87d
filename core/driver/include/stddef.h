/* Common definitions (C90 7.1.6).

   A C library header that wants only some of them defines __need_NAME for each and then includes
   this file, so it has no guard around the whole. */

#if !defined __need_ptrdiff_t && !defined __need_size_t && !defined __need_wchar_t \
    && !defined __need_wint_t && !defined __need_NULL
#define __need_ptrdiff_t
#define __need_size_t
#define __need_wchar_t
#define __need_NULL
#ifndef _STDDEF_H
#define _STDDEF_H
#undef offsetof
#define offsetof(type, member) __builtin_offsetof(type, member)
#endif
#endif

#if defined __need_ptrdiff_t && !defined _PTRDIFF_T
#define _PTRDIFF_T
typedef long ptrdiff_t;
#endif

#if defined __need_size_t && !defined _SIZE_T
#define _SIZE_T
typedef unsigned long size_t;
#endif

#if defined __need_wchar_t && !defined _WCHAR_T
#define _WCHAR_T
typedef int wchar_t;
#endif

#if defined __need_wint_t && !defined _WINT_T
#define _WINT_T
typedef unsigned int wint_t;
#endif

#ifdef __need_NULL
#undef NULL
#define NULL ((void *)0)
#endif

#undef __need_ptrdiff_t
#undef __need_size_t
#undef __need_wchar_t
#undef __need_wint_t
#undef __need_NULL
