/* gcc passes a union's bit-field of zero width as an integer, and ignores a struct's. */

union marked { float real; int : 0; };
union leading { int : 0; double real; };
struct plain { float real; int : 0; float other; };
struct around { double first; union marked inner; };

union marked halve_marked(union marked given);
union leading halve_leading(union leading given);
struct plain swap_plain(struct plain given);
double sum_around(struct around given);
