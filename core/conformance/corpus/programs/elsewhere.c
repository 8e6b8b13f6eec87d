/* The second file of declarations.c. */
static int hidden = 30;
int shared[] = {4, 5};
int from_elsewhere(void) { return hidden + shared[0]; }
