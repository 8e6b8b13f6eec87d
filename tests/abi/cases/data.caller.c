#include "check.h"
#include "data.h"

int owned_by_caller = 10;
int caller_function(void) { return 100; }

int main(void)
{
    struct record *record = &records[hide(1)];
    CHECK(sizes[0], sizeof(struct record));
    CHECK(sizes[1], sizeof(struct bits));
    CHECK(-2, record->a + record->b + record->c + record->d);
    CHECK_FLOAT(11.75, record->e + record->f);
    CHECK_STRING("ab", record->g);
    CHECK(ON, record->h);
    CHECK(0, hide_long((long)records) % 16);
    CHECK(0, hide_long((long)long_array) % 16); /* ABI 3.1.2: arrays of 16 bytes or more. */
    CHECK(-61, bits.b + bits.d);
    CHECK(30000000, bits.e);
    negate_fields(&bits);
    CHECK(61, bits.b + bits.d);
    CHECK(3554432, bits.e);
    CHECK(200009, bits.a + bits.c + bits.f + bits.g);
    CHECK(111, functions[0]());
    CHECK(11, *pointer_to_callers);
    CHECK(1, pointer_to_callers == &owned_by_caller);
    CHECK(1, functions[0] == callee_function && functions[1] == caller_function);
    CHECK(1, functions[2] == atoi && library_function() == atoi);
    return finish();
}
