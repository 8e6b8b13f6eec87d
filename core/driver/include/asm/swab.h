/* In place of the kernel's <asm/swab.h>, which holds only inline assembly. Without that,
   <linux/swab.h> swaps bytes in C. */
