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
