extern double tally_squares;
