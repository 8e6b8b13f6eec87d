"""What agents keep between runs, in one SQLite file that parallel compiles share."""
