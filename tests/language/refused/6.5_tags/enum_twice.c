/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
enum e { A };
enum e { B }; /* verify: refuse */
