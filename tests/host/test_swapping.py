"""Each role can be swapped alone, and JSON carries all that it needs and gives."""

import pytest

from tests.support import C89, COMPILING_ROLES, TESTS, run_ok

TOUR = TESTS / "host" / "tour.c"
WRAPPER = TESTS / "host" / "through_json.py"


@pytest.fixture(scope="module")
def plain_executable(tmp_path_factory):
    path = tmp_path_factory.mktemp("plain") / "a.out"
    run_ok(C89, "-O2", TOUR, "-o", path)
    assert (
        run_ok(path) == "5 2 0.25 3298534883328 ffffffffffffffff 0.3333333333333333333 -23 wo i\n"
    )
    return path.read_bytes()


def test_a_compile_has_fifteen_roles():
    assert len(COMPILING_ROLES) == 15


@pytest.mark.parametrize(
    "roles",
    [[role] for role in COMPILING_ROLES] + [list(COMPILING_ROLES)],
    ids=[*COMPILING_ROLES, "all"],
)
def test_json_wrapper_gives_the_same_executable(roles, project, plain_executable):
    calls = project.calls("-O2", TOUR, *(f"--plugins={role}={WRAPPER}" for role in roles))
    for role in roles:
        assert calls[role, "through_json"] > 0
    assert (project.folder / "a.out").read_bytes() == plain_executable


@pytest.mark.parametrize("seed", ["1", "2"])
def test_output_does_not_depend_on_hashing(seed, project, plain_executable):
    project.environment["PYTHONHASHSEED"] = seed
    project.c89("-O2", TOUR)
    assert (project.folder / "a.out").read_bytes() == plain_executable


def test_a_service_decides_what_the_program_does(project):
    project.write("a.c", "int main(void) { return 6; }")
    project.plugin(
        "verbose.py",
        """
        from c89.contracts.diagnostics import Diagnostic

        @hookimpl
        def c89_typecheck(request, host):
            host.report(Diagnostic("error", "no-thanks", "not today", request.subject.position))
            return host.ask_default(request)
        """,
    )
    process = project.c89("a.c", "--plugins=typecheck=./verbose.py", status=1)
    assert "\na.c:1:25: error: not today [no-thanks]\n" in process.stderr
