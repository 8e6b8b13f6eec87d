/* Found first by a quoted #include in this folder. */
#define SIBLING 20
