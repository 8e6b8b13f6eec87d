/* The C library's <math.h>. As with gcc, fpclassify and isnormal link without -lm. */

#ifndef __C89_MATH_H
#define __C89_MATH_H

#include_next <math.h>

#ifdef fpclassify
static __inline int __c89_classify(long double __value, long double __least_normal)
{
    if (__value != __value)
        return FP_NAN;
    if (__value < 0)
        __value = -__value;
    if (__value > __LDBL_MAX__)
        return FP_INFINITE;
    if (__value == 0)
        return FP_ZERO;
    return __value < __least_normal ? FP_SUBNORMAL : FP_NORMAL;
}

#undef fpclassify
#define fpclassify(x) \
    __c89_classify((x), sizeof(x) == 4 ? __FLT_MIN__ : sizeof(x) == 8 ? __DBL_MIN__ : __LDBL_MIN__)
#endif

#endif
