/* A header is taken from the first place that has it. */
/* verify: role=preprocess feature=includes */
/* verify: flags="-std=c89 -pedantic-errors -Iheaders" */
#include "../check.h"

#include "place.h"
#include "ctype.h"
#include "limits.h"

int main(void)
{
    CHECK_STRING("beside the file", PLACE);
    CHECK_STRING("in the -I folder", CTYPE_PLACE);
    CHECK(32767, SHRT_MAX);
    return finish();
}
