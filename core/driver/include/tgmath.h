/* The C library's own <tgmath.h> refuses us without saying what it needs. */

#error <tgmath.h> needs _Complex and type-generic built-ins, which are not supported
