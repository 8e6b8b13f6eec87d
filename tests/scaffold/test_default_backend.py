"""`host.ask_default` in a backend."""

import pytest

ASKING = """
    @hookimpl
    def c89_backend(request, host):
        return host.ask_default(request)
"""
CROWDED = """
    int total, numbers[64];
    void add(void) { int i; for (i = 0; i < 64; i++) total += numbers[i]; }
    long mix(long a, long b, long c, long d, long e) { return (a * b + c * d) * (a + c + e); }
    int main(void) { return total; }
"""


@pytest.mark.parametrize(
    "flags", ["-O0", "-O2", "-O2 -g -fPIC", "-O2 --registers=4 -fno-tree-vectorize"]
)
def test_the_default_is_c89s_own_code_under_the_same_flags(project, flags):
    project.plugin("asking.py", ASKING)
    project.write("a.c", CROWDED)
    words = [*flags.split(), "-S", "-o-", "a.c"]
    assert project.c89("--plugins=backend=./asking.py", *words).stdout == project.c89(*words).stdout


def test_it_can_be_asked_again_and_at_another_level(project):
    project.plugin(
        "twice.py",
        """
        from c89.contracts.backend import BackendRequest

        @hookimpl
        def c89_backend(request, host):
            first = host.ask_default(request)
            slower = host.ask_default(
                BackendRequest(request.target, request.dialect, request.module, 0)
            )
            assert first.assembly == host.ask_default(request).assembly != slower.assembly
            return slower
        """,
    )
    project.c89("-O1", "--plugins=backend=./twice.py", "a.c")
    assert project.status_of() == 42


def test_it_answers_a_replayed_request(project):
    project.plugin("asking.py", ASKING)
    chosen = "--plugins=backend=./asking.py"
    project.c89(chosen, "-S", "--save-requests=saved", "a.c")
    (saved,) = (project.folder / "saved").glob("backend-*.json")
    assert project.c89("replay", saved, chosen).stdout == (project.folder / "a.s").read_text()
