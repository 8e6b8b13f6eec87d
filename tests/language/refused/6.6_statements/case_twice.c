/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(int a) {
    switch (a) {
    case 2: ;
    case 1 + 1: ; /* verify: refuse */
    }
}
