/* Reached only through #include_next. */
#define LOWER_LAYER 2
#include "sibling.h"
