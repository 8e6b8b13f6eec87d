#include "struct_sizes.h"

#define DEFINE(size) \
    struct bytes##size combine##size(struct bytes##size a, struct bytes##size b, int first, \
                                     struct bytes##size c, int last) { \
        int i; \
        for (i = first; i < size; i++) a.at[i] += c.at[i] - b.at[i] + last; \
        return a; \
    }
EACH_SIZE(DEFINE)
