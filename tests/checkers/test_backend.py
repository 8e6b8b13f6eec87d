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


for rule, old, new in [
    ("syntax", ".long 3", ".ascii 3"),
    ("directives", ".long 3", '.incbin "level.bin"'),
    ("sections", ".data", ".section .rodata"),
    ("labels", "ret", "get: ret"),
    ("definitions", "get:", "other:"),
    ("linkage", ".globl get\n", ""),
    ("data-layout", ".balign 4\n", ""),
    ("data-content", ".long 3", ".long 4"),
    ("stack-note", '"",@', '"x",@'),
]:
    faults.breaks(rule)(lambda old=old, new=new: rewritten(old, new))

test_fault_is_refused = faults.test()
