#include "nested_unions.h"

#define DEFINE(name) \
    union name add_to_##name(union name given, long amount) \
    { \
        given.words[1] += amount; \
        return given; \
    }

EACH_UNION(DEFINE)
