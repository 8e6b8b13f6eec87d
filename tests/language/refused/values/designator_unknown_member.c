/* verify: role=typecheck */
struct s { int count; } x = {.cont = 1}; /* verify: refuse */
