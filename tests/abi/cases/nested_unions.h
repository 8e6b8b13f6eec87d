/* A nested aggregate is classified on its own first (ABI 3.2.3), which shows only where a long
   double overlaps other members. */

union half_covered { long double wide; int narrow; };
union covered { long double wide; long words[2]; };
union clashing { long double wide; double halves[2]; };
struct mixed { float real; int whole; long word; };

union around_half_covered { union half_covered inner; long words[2]; }; /* MEMORY */
union around_clashing { long words[2]; union clashing inner; };         /* MEMORY */
union twice_around { long words[2]; union around_clashing inner[1]; };  /* MEMORY */
union around_covered { double halves[2]; union covered inner; long words[2]; }; /* INTEGER */
union around_mixed { long double wide; struct mixed inner; long words[2]; };    /* INTEGER */

#define EACH_UNION(X) \
    X(around_half_covered) X(around_clashing) X(twice_around) X(around_covered) X(around_mixed)

#define DECLARE(name) union name add_to_##name(union name given, long amount);
EACH_UNION(DECLARE)
