import json

import pytest

from c89.contracts.link import LinkInput, LinkPlan, LinkRequest, Runtime
from c89.core.agent.shadow.link import compare
from c89.plugins.link_agent.planning import plan
from tests.agents.roles.answering import Answering, examples_of
from tests.agents.scripted import Say
from tests.support import DEFAULT, TARGET, new_host

LINK = "--plugins=link_agent"
PROGRAM = "int atexit(void (*)(void)); void f(void) {} int main(void) { return 42 + atexit(f); }"


def request_for(shown):
    inputs = [
        LinkInput("library", word[2:])
        if word.startswith("-l")
        else LinkInput("option" if word.startswith("-") else "file", f"{word}.real")
        for word in shown["inputs"]
    ]
    lists = [shown[name] for name in ("start_files", "end_files", "libraries", "folders")]
    runtime = Runtime("/lib/ld.so", *lists, tuple(shown["optional_libraries"]))
    return LinkRequest(
        TARGET, DEFAULT, inputs, [], runtime, shown["linkage"], shown["wants_script"]
    )


def edit_first_answers(studio, edit):
    studio.write("a.c", PROGRAM)
    studio.teach(LINK, "a.c")
    studio.server.intercept = lambda call: (
        None if call.objections else Say(edit(json.loads(call.right)))
    )


def test_the_examples_mean_what_the_default_does():
    for example in examples_of("link"):
        request, host = request_for(example.input), Answering(example.output)
        found = compare(request, plan(request, host), new_host().call(request))
        assert (found.differences, found.is_complete) == ([], True)
        assert host.inputs == [example.input]


@pytest.mark.parametrize("flags", [["-no-pie", "-Wl,-z,now", "-L.", "-lm"], ["-static"]])
def test_taught_plans_link(studio, flags):
    studio.write("a.c", PROGRAM)
    studio.teach(LINK, "a.c", *flags, "-o", "a.out")
    assert studio.status_of() == 42


def test_no_path_is_shown_and_a_rebuild_asks_nothing(studio):
    edit_first_answers(studio, lambda right: right)
    for _ in range(2):
        assert "differs" not in studio.quick(LINK, *studio.model(), "--shadow", "a.c").stderr
    [call] = studio.server.calls
    assert "/" not in call.piece
    assert studio.status_of() == 42


@pytest.mark.parametrize(
    ("more", "script", "words"),
    [
        (["-Map=notes"], None, "'-Map=notes' is not allowed"),
        (["notes"], None, "'inputs'"),
        ([], "SECTIONS { .a : { notes } } INSERT AFTER .data;", "'notes'"),
        ([], "INSERT AFTER .data;", "__dso_handle"),
    ],
)
def test_a_plan_that_reaches_for_a_file_goes_back(studio, more, script, words):
    studio.write("notes", "mine")
    edit_first_answers(
        studio,
        lambda right: {"arguments": right["arguments"] + more, "script": script or right["script"]},
    )
    studio.quick(LINK, *studio.model(), "a.c")
    [objection] = studio.server.calls[-1].objections
    assert words in objection
    assert str(studio.folder) not in objection
    assert (studio.folder / "notes").read_text() == "mine"


@pytest.mark.parametrize(
    ("old", "new", "words", "is_complete"),
    [
        ("--build-id", "--sort-common", None, True),
        ("ALIGN(8)", "ALIGN(16)", None, False),
        ("--build-id", "-e main", "the entry: main", True),
        ("ENTRY(_start)", "ENTRY(main)", "the entry: main", True),
        ("--eh-frame-hdr", "", "the index of call frames", True),
        ("--as-needed", "", "the library m: linked plainly", True),
        ("(__dso_handle", "(__dso_handles", "provides __dso_handle,", False),
    ],
)
def test_the_shadow_tells_form_from_meaning(old, new, words, is_complete):
    request = request_for(examples_of("link")[0].input)
    default = new_host().call(request)
    arguments = " ".join(default.arguments).replace(old, new).split()
    found = compare(request, LinkPlan(arguments, default.script.replace(old, new)), default)
    assert [words in each.text for each in found.differences] == ([True] if words else [])
    assert found.is_complete == is_complete
