"""Programs that strict C89 must refuse, each at the line that it marks."""

import re

import pytest

from tests.language.suite import REFUSED, verified
from tests.support import C89, run

STRICTLY = ("-std=c89", "-pedantic-errors")
ERROR = re.compile(r"^(.+\.c):(\d+):[1-9]\d*: error: \S", re.MULTILINE)


def test_150_cases_are_refused_at_their_lines_and_break_every_constraint(tmp_path):
    report = verified(sorted(REFUSED.rglob("*.c")), [], tmp_path)
    for case in report["cases"]:
        assert int(ERROR.match(case["outcome"]["detail"])[2]) == case["refused_at"], case["path"]
    assert len(report["cases"]) >= 150
    assert report["coverage"]["constraints"]["missed"] == []


@pytest.mark.parametrize("folder", sorted(REFUSED.iterdir()), ids=lambda folder: folder.name)
def test_a_refusal_names_its_place_and_leaves_no_object(folder, tmp_path):
    cases = sorted(folder.glob("*.c"))
    process = run(C89, *STRICTLY, "--check", "-c", *cases, cwd=tmp_path, errors="replace")
    assert {path for path, _ in ERROR.findall(process.stderr)} == set(map(str, cases))
    assert process.returncode == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "name",
    [
        "6.1_lexical/unterminated_comment.c",
        "6.7_definitions/empty_translation_unit.c",
        "6.8_directives/form_feed_in_directive.c",
    ],
)
def test_a_refusal_leaves_no_program(name, tmp_path):
    process = run(C89, *STRICTLY, REFUSED / name, cwd=tmp_path)
    assert ERROR.match(process.stderr)
    assert process.returncode == 1
    assert list(tmp_path.iterdir()) == []
