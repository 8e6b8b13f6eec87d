import pytest

from c89.contracts.breach import Breach
from c89.contracts.link import LinkInput, LinkRequest, Runtime
from tests.support import DEFAULT, TARGET, Faults, new_host

faults = Faults("link")


def planned(*options, **settings):
    runtime = Runtime("/lib/loader.so", ["/lib/start.o"], ["/lib/end.o"], ["c"], ["/lib"])
    inputs = [LinkInput("option", word) for word in options]
    inputs += [LinkInput("file", "main.o"), LinkInput("library", "m")]
    request = LinkRequest(TARGET, DEFAULT, inputs, ["vendor"], runtime, **settings)
    return request, new_host().call(request)


def with_argument_replaced(old, *new):
    request, plan = planned()
    index = plan.arguments.index(old)
    plan.arguments[index : index + 1] = new
    return request, plan


def with_script(script):
    request, plan = planned()
    plan.script = script
    return request, plan


def test_a_whole_script_of_ones_own_is_accepted():
    sections = "".join(f"{name} : {{ *({name}*) }}\n" for name in (".text", ".data", ".bss"))
    assert faults.checker.check(*with_script(f"ENTRY(_start)\nSECTIONS {{ {sections} }}")) is None


@faults.breaks("arguments")
def writes_a_map_file():
    return with_argument_replaced("-pie", "-pie", "-Map=notes.txt")


@faults.breaks("arguments")
def reads_a_response_file():
    return with_argument_replaced("-pie", "@more")


@faults.breaks("user-options")
def option_moved_past_its_library():
    request, plan = planned("--whole-archive")
    plan.arguments.remove("--whole-archive")
    plan.arguments.append("--whole-archive")
    return request, plan


@faults.breaks("linkage")
def executable_for_a_shared_library():
    request, plan = planned(linkage="shared", wants_script=False)
    plan.arguments[plan.arguments.index("-shared")] = "-pie"
    return request, plan


@faults.breaks("script-wanted")
def script_beside_the_users():
    request, plan = planned("-T", "mine.ld", wants_script=False)
    plan.script = "INSERT AFTER .data;"
    return request, plan


@faults.breaks("inputs")
def library_dropped():
    return with_argument_replaced("-lm")


@faults.breaks("inputs")
def object_added():
    return with_argument_replaced("main.o", "main.o", "other.o")


@faults.breaks("search-path")
def folder_dropped():
    return with_argument_replaced("-Lvendor")


@faults.breaks("loader")
def another_loader():
    return with_argument_replaced("/lib/loader.so", "./loader.so")


@faults.breaks("script-commands")
def script_includes_a_file():
    return with_script("INCLUDE more\nINSERT AFTER .data;")


@faults.breaks("script-layout")
def script_without_data():
    return with_script("ENTRY(_start) SECTIONS { .text : { *(.text) } }")


test_fault_is_refused = faults.test()


def in_a_section(body):
    return f"SECTIONS {{ .mine : {{ {body} }} }} INSERT AFTER .data;"


@pytest.mark.parametrize(
    "script",
    [
        in_a_section("notes"),
        in_a_section("notes(.data)"),
        in_a_section("KEEP(notes(.data))"),
        in_a_section("*notes(.data)"),
        in_a_section("SORT(notes)(.data)"),
        in_a_section('"notes"'),
        in_a_section("a=b;"),
        in_a_section("a =b;"),
        in_a_section("a = 1, notes;"),
        in_a_section("QUAD(0) notes"),
        in_a_section("INCLUDE = 1;"),
        in_a_section("*(.a) a/* notes */ = 1;"),
        in_a_section("/*/ *(.a) /* */ notes /* */"),
        in_a_section("# /*\n notes */"),
        in_a_section("/* \0 */"),
        in_a_section(f"a = {'(' * 5000}1{')' * 5000};"),
        "TARGET(binary) INSERT AFTER .data;",
        "OUTPUT(notes) INSERT AFTER .data;",
        "INPUT(-lnotes) INSERT AFTER .data;",
        "LIB(notes) INSERT AFTER .data;",
        "MAP(notes) INSERT AFTER .data;",
        "INSERT AFTER .data; /* open",
        "SECTIONS { .mine : { *(.a",
    ],
    ids=lambda script: script[:50],
)
def test_only_known_script_commands_are_allowed(script):
    with pytest.raises(Breach, match=r"^script-commands"):
        faults.checker.check(*with_script(script))


def test_comments_and_expressions_are_allowed():
    body = """/* no INCLUDE of a/file.o */ . = ALIGN(8); PROVIDE(first = .);
        KEEP(*(SORT_BY_NAME(.table.*) .table)) *(COMMON) LONG((last-first)/8)
        last = DEFINED(end) ? MAX(., 4K) : ~0x10 & SIZEOF(.data);"""
    assert faults.checker.check(*with_script(in_a_section(body))) is None


@pytest.mark.parametrize(
    "words", ["-m elf_i386", "-z execstack", "-z muldefs", "-e 0x1000", "-e @notes", "-no-pie"]
)
def test_only_known_words_follow_an_option(words):
    with pytest.raises(Breach, match=words.split()[-1]):
        faults.checker.check(*with_argument_replaced("-pie", "-pie", *words.split()))
