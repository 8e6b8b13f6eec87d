from c89.testing import assert_conforms

PLUGIN = "starter"


def test_it_passes_the_conformance_kit() -> None:
    assert_conforms(PLUGIN)
