"""What a worker will not do for a message, and what is never printed."""

import base64
import contextlib
import json
import os
import pickle
import socket
import zlib

import pytest

from c89.contracts.trials import Case, Player, Setup, Trial
from c89.core.verify.settings import Settings
from tests.cluster.site import Site
from tests.support import eventually, require, run_ok

PROGRAM = b"int main(void) { return 0; }"


@pytest.fixture
def dispatcher(shared_site):
    from c89.core.cluster.client.dispatcher import Dispatcher

    with contextlib.closing(Dispatcher(shared_site.url)) as opened:
        yield opened


def parcel(players=(), flags=(), files=None, reference=None):
    """One that no client of ours would send."""
    from c89.core.cluster import messages

    case = Case("a.c", "", list(flags), None, None, None, [], [])
    trial = Trial(case, None if reference else Setup(0, list(players), []), [])
    settings = {name: getattr(Settings(), name) for name in messages.SENT_SETTINGS}
    settings["reference"] = reference or "gcc"
    packed = {name: zlib.compress(text) for name, text in {"a.c": PROGRAM, **(files or {})}.items()}
    return messages.Parcel(messages.fields_of(trial), settings, "/home", packed)


def ending_of(dispatcher, work, role="trials"):
    from c89.core.cluster.messages import Started
    from c89.core.cluster.roster import Need

    dispatcher.submit(work, Need(role))
    return eventually(lambda: [n for n in dispatcher.poll() if not isinstance(n, Started)])[0]


def player(name, selector):
    return Player("lex", name, selector, [], False)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"players": [player("touch", "lex=exec:touch MARK")]}, "runs only installed plugins"),
        ({"players": [player("m", "lex=./m.py")], "files": {"m.py": b""}}, "only installed"),
        ({"players": [player("exec:touch", "lex=exec:touch")]}, "no lex plugin named"),
        ({"players": [player("lex_lark", "lex=lex_lark,parse=./m.py")]}, "only installed"),
        ({"flags": ["--plugins=lex=exec:touch"]}, "does not take"),
        ({"flags": ["-Wl,-plugin,./evil.so"]}, "does not take"),
        ({"flags": ["@more"], "files": {"more": b"-o MARK"}}, "does not take"),
        ({"flags": ["-D@more"]}, "does not take"),
        ({"flags": ["../../../b.c"]}, "leads out of the trial's folder"),
        ({"files": {"../../../MARK": b""}}, "leads out of the trial's folder"),
        ({"reference": "touch MARK"}, "not started with --reference 'touch MARK'"),
    ],
)
def test_a_trial_cannot_name_code_to_run(dispatcher, shared_site, given, complaint):
    assert complaint in ending_of(dispatcher, parcel(**given)).reason
    assert not any("MARK" in names for _, _, names in os.walk(shared_site.folder))


@pytest.mark.parametrize("name", ["exec:touch MARK", "./m.py", "confined:m.py", "lex_lark,x"])
def test_nor_can_a_request(dispatcher, shared_site, name):
    from c89.core.cluster import messages
    from c89.core.cluster.client.lines import Lines, Pending
    from c89.core.cluster.roster import Need

    lines = Lines(dispatcher, lambda plugin: messages.Batch(plugin, 0, "", []))
    answered = lines.answer(Pending(messages.Request(1, "lex", name, {}), Need("lex"), 60), None)
    assert f"no lex plugin named {name!r} is installed" in answered.reason
    assert not any("MARK" in names for _, _, names in os.walk(shared_site.folder))


def test_the_client_says_so_first(user):
    user.plugin("m.py", "")
    for words in (["--plugins=lex=remote:./m.py"], ["verify", "--plugins=lex=./m.py"]):
        assert "only plugins that are installed" in user.c89(*words, "a.c", status=2).stderr


def test_programs_run_only_with_the_flag_and_in_the_sandbox(site, dispatcher, tmp_path):
    from c89.core.cluster.client.dispatcher import Dispatcher

    site.start(["--roles=lex"])
    with contextlib.closing(Dispatcher(site.url)) as other:
        assert "not started with --run-programs" in ending_of(other, parcel(), "lex").reason
    with socket.create_server(("127.0.0.1", 0)) as listener:
        source = f"""
            int main(void) {{
                short address[8] = {{2, {socket.htons(listener.getsockname()[1])}, 0x7f, 0x100}};
                creat("{tmp_path}/MARK", 0600);
                return 1 + connect(socket(2, 1, 0), address, 16);
            }}"""
        tried = ending_of(dispatcher, parcel(files={"a.c": source.encode()}))
    assert (tried.outcome["ending"], tried.outcome["status"]) == ("exited", 0)
    assert not (tmp_path / "MARK").exists()


def test_a_worker_without_a_sandbox_runs_no_programs(client):
    client.keep_only("as", "ld")
    assert "needs bubblewrap" in client.c89("worker", "--run-programs", status=1).stderr


class Payload:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_pickle_is_never_loaded(user, shared_site):
    from c89.core.cluster.roster import QUEUE_PREFIX

    queue, mark = f"{QUEUE_PREFIX}lex", user.folder / "MARK"
    message = {
        "body": base64.b64encode(pickle.dumps(Payload(str(mark)))).decode(),
        "content-type": "application/x-python-serialize",
        "content-encoding": "binary",
        "headers": {"task": "c89.take", "id": "1"},
        "properties": {
            "body_encoding": "base64",
            "delivery_tag": "1",
            "delivery_info": {"exchange": "", "routing_key": queue},
        },
    }
    shared_site.redis.lpush(queue, json.dumps(message))
    eventually(lambda: "untrusted content" in shared_site.logs())
    assert not mark.exists()
    user.c89("--plugins=lex=remote:lex_lark", "a.c")


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        ("workers --broker=redis://:horse@127.0.0.1:PORT", 1, "refuses the password"),
        ("workers --broker=redis://127.0.0.1:PORT", 1, "wants a password"),
        ("workers --broker=redis://:a/horse@127.0.0.1:PORT", 2, "a broker's address is"),
        ("workers --broker=redis://:a?horse@127.0.0.1:PORT", 2, "a broker's address is"),
        ("workers --broker=amqp://me:horse@127.0.0.1:PORT", 2, "a broker's address is"),
        ("workers --broker=redis://127.0.0.1:PORT?password=horse", 2, "only rediss:// takes"),
        ("workers redis://:horse@127.0.0.1:PORT", 2, "goes after --broker"),
        ("a.c --brokre=redis://:horse@127.0.0.1:PORT", 2, "goes after --broker"),
        ("bench --broker redis://:horse@127.0.0.1:PORT", 2, "only from C89_BROKER"),
        (
            "a.c --plugins=lex=remote:x --traceback --broker=redis://:horse@127.0.0.1:PORT",
            3,
            "refuses",
        ),
        ("worker --roles=lexer", 2, "unknown role 'lexer'"),
        ("worker --roles=none", 2, "it would serve nothing"),
        ("worker -O2", 2, "takes only the flags for agents"),
    ],
)
def test_a_slip_gets_a_clear_error_and_never_shows_the_password(
    site, client, words, status, complaint
):
    process = client.c89(*words.replace("PORT", str(site.port)).split(), status=status)
    assert complaint in process.stderr and "horse" not in process.stderr + process.stdout


def test_nor_does_a_page_or_a_replay(user, shared_site):
    words = ["--plugins=lex=remote:lex_lark", "--broker", shared_site.url]
    page = user.c89("explore", "a.c", *words, "-o", "-").stdout
    assert f"127.0.0.1:{shared_site.port}" in page and "horse" not in page
    local = user.c89("a.c", "--emit=lex", "--format=json", "--save-requests=saved").stdout
    assert user.c89("replay", "saved/lex-000001.json", "--format=json", *words).stdout == local


@pytest.mark.slow
def test_tls(tmp_path):
    require("openssl")
    words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=c89"
    words += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    run_ok("openssl", *words.split(), cwd=tmp_path)
    with Site(tmp_path, tls=tmp_path) as site:
        site.start(["--roles=lex"])
        client = site.client(tmp_path / "user")
        client.c89("--plugins=lex=remote:lex_lark", "a.c")
        assert client.status_of() == 42
        unknown_issuer, other_name = (
            site.url.partition("?")[0],
            site.url.replace("127.0.0.1", "localhost"),
        )
        for url in (unknown_issuer, other_name):
            complaint = client.c89("workers", f"--broker={url}", status=1).stderr
            assert "certificate verify failed" in complaint
