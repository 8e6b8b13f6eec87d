/* Extends the header of the same name that lies later on the search path. */
#define UPPER_LAYER 1
#include_next <layered.h>
