#ifndef GUARDED_H
#define GUARDED_H
#include "sibling.h"
static int header_line = __LINE__;
#endif
