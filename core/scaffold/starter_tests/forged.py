from pathlib import Path

import c89
from c89.testing import assert_conforms

PLUGIN = "starter"


def test_it_passes_the_conformance_kit_by_itself() -> None:
    assert_conforms(PLUGIN, delegation=False)


def test_it_passes_the_boundary_tests() -> None:
    cases = Path(__file__).parent / "boundary"
    assert c89.main(["verify", "-O2", f"--plugins={PLUGIN}", str(cases)]) == 0
