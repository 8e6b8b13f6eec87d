/* verify: role=parse flags="-std=c89 -pedantic-errors" */
enum e { }; /* verify: refuse */
