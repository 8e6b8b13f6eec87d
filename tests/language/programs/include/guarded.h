/* Defines an object, so a second reading would be an error. */
#ifndef GUARDED_H
#define GUARDED_H
static int guarded = 1;
#endif
