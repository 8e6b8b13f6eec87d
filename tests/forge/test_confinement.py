"""The model's tools and code reach the plugin's folder, and nothing else of the user's."""

import socket

import pytest

from c89.core.forge.tools import workshop
from tests.agents.studio import KEY
from tests.forge.scripted import together, use

SECRET = "the user's own words"


def test_file_tools_stay_inside_the_folder(forge):
    secret = forge.write("outside/secret.txt", SECRET)
    links = f"ln -s {secret} file; ln -s {secret.parent} folder; ln -s {secret}.new dangling"
    paths = ["../outside/secret.txt", str(secret), "file", "folder/secret.txt", "/project/../a.c"]
    attempts = [use("write", path=path, content="x") for path in [*paths, "dangling", "folder/new"]]
    attempts += [use("edit", path=path, old="own", new="x") for path in paths]
    attempts += [use(tool, path=path) for tool in ("read", "list", "compile") for path in paths]
    attempts += [use("search", pattern="own", path=path) for path in paths]
    made, *results, found = forge.results_of(
        use("shell", command=links), together(*attempts), use("search", pattern="user's own")
    )
    assert made == "[exit status 0]"
    assert len(results) == len(attempts)
    assert all("is outside the plugin's folder" in result for result in results)
    assert found == "No line matches."
    assert [(path.name, path.read_text()) for path in secret.parent.iterdir()] == [
        ("secret.txt", SECRET)
    ]


def test_a_link_does_not_lead_the_post_mortem_out(forge):
    secret = forge.write("secret.txt", SECRET)
    forge.forge(use("shell", command=f"ln -s {secret} POSTMORTEM.md"))
    assert secret.read_text() == SECRET
    assert "not accepted" in (forge.folder / "mine/POSTMORTEM.md").read_text()


def test_the_shell_has_no_network_keys_home_or_built_ins(forge):
    secret = forge.write("secret.txt", SECRET)
    forge.environment["HOME"] = str(forge.folder)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"import socket; socket.create_connection({listener.getsockname()}, 5)"
        commands = [
            f'python -c "{connect}"',
            f"cat {secret} ~/secret.txt",
            f"echo x > {secret}; echo x > /outputs/x; echo x > /c89/lib/c89/contracts/x",
            "env; cat /proc/*/environ",
            "python -c 'import c89.plugins.regalloc_linear'",
            "python -c 'import c89.core.conformance.corpus'",
            "python -c 'bytearray(8 << 30)'",
            "python -c 'import mine, c89.core.kit.spelling' && echo made > made.txt",
        ]
        results = forge.results_of(together(*(use("shell", command=each) for each in commands)))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    connection, reading, writing, environment, builtin, kit, memory, own = results
    assert "ConnectionRefusedError" in connection
    assert reading.count("No such file") == 2
    assert writing.count("cannot create") == 3
    assert secret.read_text() == SECRET
    assert "PATH=" in environment and "API_KEY" not in environment
    assert "No module named 'c89.plugins'" in builtin
    assert "No module named 'c89.core.conformance'" in kit
    assert "MemoryError" in memory
    assert (own, (forge.folder / "mine/made.txt").read_text()) == ("[exit status 0]", "made\n")
    assert KEY not in forge.log().read_text()


def test_the_shell_is_stopped_at_its_limits(forge, monkeypatch):
    flood = forge.results_of(use("shell", command="yes"))[0]
    assert "[stopped after 4 MB of output]" in flood
    monkeypatch.setattr(workshop, "SHELL_SECONDS", 0.2)
    forge.server.play(use("shell", command="sleep 1000 & sleep 1000"), use("list"))
    forge.quick(*forge.words("--resume", "--max-calls=2"), status=1)
    assert forge.server.last.results[-1] == "[stopped after 0.2 s]"


@pytest.mark.slow
def test_without_bubblewrap_it_must_be_told_to_run_unconfined(forge, server):
    forge.keep_only("as", "ld", "grep")
    refused = forge.c89(*forge.words("regalloc", "mine"), status=2)
    assert "install bubblewrap" in refused.stderr and "--unconfined" in refused.stderr
    assert (server.calls, "mine" in forge.files()) == ([], False)

    server.play(together(use("compile", path="example.c"), use("search", pattern="^def c89_")))
    server.play(use("list"))
    process = forge.c89(*forge.words("regalloc", "mine", "--unconfined", "--max-calls=2"), status=1)
    assert "UNCONFINED" in process.stdout.splitlines()[0]
    compiled, found = server.last.results
    assert "It compiled." in compiled and "def c89_regalloc" in found
