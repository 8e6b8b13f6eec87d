#include "sums.h"
#include "tally.h"

int tally_count;
double tally_squares;

void tally_add(double value)
{
    tally_count++;
    tally_squares += value * value;
}
