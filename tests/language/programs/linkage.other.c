/* The second unit of linkage.c, with private names that match the first's. */
extern int tentative, later, initialised, one_element[1];
static int private_object = 2;
static int private_function(void) { return 20; }
int shared[] = {5, 0};
const char greeting[] = "hello";
long block_scope = -1;

int other_sum(void)
{
    shared[1] = shared[0] + 1;
    return tentative + later + initialised + one_element[0] + private_object + private_function();
}
