/* Starts like a guarded header, but has text to give on every reading. */
#ifndef REPEATED_H
#define REPEATED_H
+ 100
#endif
+ __LINE__
