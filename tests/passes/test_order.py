"""What only the order of -O2's passes brings about."""

import re

PAIR_MADE_IN_A_LOOP = """
    struct pair { unsigned x, y; };
    struct pair f(unsigned limit) {
        struct pair made = {1, 1};
        while (made.y < limit) {
            made.x *= made.y;
            made.y += made.x;
        }
        return made;
    }
"""


def test_the_members_of_a_returned_struct_are_values_of_their_own(project):
    project.write("a.c", PAIR_MADE_IN_A_LOOP)
    text = project.c89("-O2", "--emit=ir", "a.c").stdout
    assert set(re.findall(r":(\w+) = phi", text)) == {"i32"} and "load" not in text
