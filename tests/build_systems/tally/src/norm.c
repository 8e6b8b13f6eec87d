#include "sums.h"
#include "tally.h"

double sqrt(double);

double tally_norm(void)
{
    return sqrt(tally_squares);
}
