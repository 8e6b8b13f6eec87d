#include <assert.h>
#include <err.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int n;
jmp_buf place;
void elsewhere(void);
void (*handler)(void);
int marked(void) __attribute__((noreturn));
enum colour { red, green };

static void die(void) { puts("bye"); exit(1); }
static void die_later(void);
static void may_die(void) { if (n) exit(1); }
static void leaves_early(void) { if (n) return; exit(1); }
static void ping(void);
static void pong(void) { ping(); }
static void ping(void) { if (n--) pong(); }
static void rethrow(void) { if (n--) rethrow(); else longjmp(place, 1); }
static void passes_on(void) { n = 0; elsewhere(); }

/* Control gets to the end. */
int empty(void) {} /* return-type: control reaches end of non-void function */
int one_arm(void) { if (n) return 1; } /* return-type */
int bare(void) { return; } /* return-type: 'return' with no value, in function returning non-void */
int loop(void) { while (n) return 1; } /* return-type */
int minus_zero(void) { while (-0.0) {} } /* return-type */
int at_limit(unsigned char c) { while (c < 255) c++; } /* return-type */
int above_zero(unsigned u) { while (u > 0) u--; } /* return-type */
int negated(void) { while ((n || 1) == 0) {} } /* return-type */
int broken(void) { for (;;) if (n) break; } /* return-type */
int continued(void) { do { if (n) continue; return 1; } while (n); } /* return-type */
int no_default(void) { switch (n) { case 1: return 1; } } /* return-type */
int every_colour(enum colour c) { switch (c) { case red: case green: return 1; } } /* return-type */
int left_switch(void) { switch (n) { case 1: break; default: return 1; } } /* return-type */
int jumped(void) { if (n) goto end; return 1; end:; } /* return-type */
int jumped_back(void) { goto b; a: if (0) { b: goto a; } } /* return-type */
int asserted(void) { if (n) return 1; assert(n); } /* return-type */
int perhaps(void) { if (n) return 1; may_die(); } /* return-type */
int early(void) { if (n) return 1; leaves_early(); } /* return-type */
int mutual(void) { if (n) return 1; ping(); } /* return-type */
int mutual_too(void) { if (n) return 1; pong(); } /* return-type */
int freed(void *p) { if (n) return 1; free(p); } /* return-type */
int printed(void) { if (n) return 1; puts(""); } /* return-type */
int short_cut(void) { (void)(n && marked()); } /* return-type */
int from_inside(void) { for (;;) n = ({ if (n) break; 1; }); } /* return-type */
int never_any(void) { elsewhere(); } /* return-type */
int goes_on(void) { if (n) return 1; elsewhere(); n = 1; } /* return-type */
int main(void) { if (n) return 1; elsewhere(); } /* return-type */

/* It does not. */
int both_arms(void) { if (n) return 1; else return 2; }
int endless(void) { for (;;) n++; }
int folded(void) { while (sizeof n > 1 && !0) n++; }
int either(void) { while (n || 1) n++; }
int floating(void) { while (0.5) n++; }
int address(void) { while (elsewhere) n++; }
int assigned(void) { while ((n = 1)) {} }
int chosen(void) { while (n ? 1 : 2) n++; }
int wrapped(void) { while (__builtin_expect((n || 1) != 0, 1)) n++; }
int no_sign(unsigned u) { for (; u >= 0; u--) if (n) return 1; }
int narrow(unsigned char c) { while (256 > c && c != -1 && c <= 255) c++; }
int inner_break(void) { while (1) switch (n) { case 1: break; } }
int dead_break(void) { while (1) { if (0) break; } }
int once(void) { do { return 1; } while (0); }
int certain(void) { if (sizeof(long) == 8) return 1; }
int with_default(void) { switch (n) { case 1: return 1; break; default: return 2; } }
int known_case(void) { switch (sizeof n) { case 4: return 1; case 8: break; } }
int both_truths(_Bool b) { switch (b) { case 0: return 1; case 1: return 2; } }
int circle(void) { again: n++; goto again; }
int dead_label(void) { return 1; goto end; end:; }
int exits(void) { exit(1); }
int aborts(void) { if (n) return 1; abort(); n = 1; }
int kin(void) { if (n) _exit(1); else if (n > 1) errx(1, "no"); else pthread_exit(0); }
int impossible(void) { assert(0); }
int with_reason(void) { assert(!"reached"); }
int with_both(void) { assert(0 && "reached"); }
int by_attribute(void) { n = marked(); }
int inferred(void) { die(); }
int inferred_later(void) { die_later(); }
int recursive(void) { rethrow(); }
int in_arms(void) { n ? die() : (n++, abort()); }
int in_block(void) { n = ({ return 1; 2; }); }

/* It may not: the callee's `noreturn` may be for gcc's eyes only. */
int doubt(void) { if (n) return 1; elsewhere(); }
int doubt_in_macro(void) { if (n) return 1; do { elsewhere(); (void)0; } while (0); }
int doubt_in_case(void) { switch (n) { case 1: return 1; default: elsewhere(); break; } }
int doubt_passed_on(void) { if (n) return 1; passes_on(); }
int doubt_by_pointer(void) { if (n) return 1; (*handler)(); }

static void die_later(void) { die(); }
