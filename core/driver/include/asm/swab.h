/* In place of the kernel's <asm/swab.h>, which holds only inline assembly. Without that,
   <linux/swab.h> swaps bytes in C, and this answer, always a safe one, has it call functions. */

#ifndef __builtin_constant_p
#define __builtin_constant_p(expression) 0
#endif
