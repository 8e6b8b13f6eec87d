/* Names differ if any character does, even with external linkage. */
/* verify: role=symbols role=link feature=tokens feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

int a_name_that_is_far_longer_than_the_thirty_one_characters_promised_1 = 1;
int a_name_that_is_far_longer_than_the_thirty_one_characters_promised_2 = 2;
int mixed = 3, MIXED = 4;

int main(void)
{
    CHECK(1, a_name_that_is_far_longer_than_the_thirty_one_characters_promised_1);
    CHECK(2, a_name_that_is_far_longer_than_the_thirty_one_characters_promised_2);
    CHECK(34, mixed * 10 + MIXED);
    return finish();
}
