#ifndef TALLY_H
#define TALLY_H

/* Exported data, which code made only for an executable could not put in a shared library. */
extern int tally_count;

void tally_add(double value);
double tally_norm(void);

#endif
