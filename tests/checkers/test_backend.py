from c89.contracts.backend import BackendRequest
from c89.contracts.emit import EmitAnswer
from tests.support import DEFAULT, TARGET, Faults, exchanges

faults = Faults("backend")

RIGHT = """\
.text
.globl get
get:
movl level(%rip), %eax
ret
.data
.globl level
.balign 4
level:
.long 3
.section .note.GNU-stack,"",@progbits
"""


def rewritten(old="", new=""):
    ((_, answer),) = exchanges("int level = 3; int get(void) { return level; }", "irgen")
    assert old in RIGHT
    return BackendRequest(TARGET, DEFAULT, answer.module, 0), EmitAnswer(RIGHT.replace(old, new))


def test_a_right_answer_is_accepted():
    assert faults.checker.check(*rewritten()) is None


def test_filled_runs_and_string_instructions_are_read():
    assert faults.checker.check(*rewritten(".long 3", ".zero 1,3\n.zero 3")) is None
    assert faults.checker.check(*rewritten("ret", "rep;movsb (%rsi), %es:(%rdi)")) is None


def pointing_at(label):
    source = "static const int one = 1; const int *address = &one;"
    ((_, answer),) = exchanges(source, "irgen")
    assembly = RIGHT[RIGHT.index(".section") :] + (
        f".data\n.globl address\n.balign 8\naddress:\n.quad {label}\nmerged:\n.long 1\n"
    )
    return BackendRequest(TARGET, DEFAULT, answer.module, 2), EmitAnswer(assembly)


def test_an_internal_object_may_be_merged_with_another():
    assert faults.checker.check(*pointing_at("merged")) is None


@faults.breaks("code-alignment")
def misaligned_function():
    request, answer = rewritten()
    request.module.functions[0].alignment = 64
    return request, answer


faults.breaks("data-content")(lambda: pointing_at("address"))
faults.breaks("data-content")(lambda: pointing_at("elsewhere"))

for rule, old, new in [
    ("syntax", ".long 3", ".ascii 3"),
    ("directives", ".long 3", '.incbin "level.bin"'),
    ("sections", ".data", ".section .rodata"),
    ("labels", "ret", "get: ret"),
    ("definitions", "get:", "other:"),
    ("linkage", ".globl get\n", ""),
    ("data-layout", ".balign 4\n", ""),
    ("data-content", ".long 3", ".long 4"),
    ("data-content", ".long 3", ".zero 4,3"),
    ("stack-note", '"",@', '"x",@'),
]:
    faults.breaks(rule)(lambda old=old, new=new: rewritten(old, new))

test_fault_is_refused = faults.test()
