/* Names are told apart by case, and by characters far from their start. */
/* verify: role=lex role=symbols feature=scopes feature=tokens feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int a_name_that_runs_well_past_thirty_one_characters_a = 1;
int a_name_that_runs_well_past_thirty_one_characters_b = 2;
int value = 3, Value = 4, VALUE = 5;

int main(void)
{
    printf("%d\n", a_name_that_runs_well_past_thirty_one_characters_a);
    printf("%d\n", a_name_that_runs_well_past_thirty_one_characters_b);
    printf("%d %d %d\n", value, Value, VALUE);
    return 0;
}
