/* Found first on the search path. */
#define SIBLING 10
