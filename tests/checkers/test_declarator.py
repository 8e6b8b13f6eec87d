"""Wrong types and layouts, each refused by the rule that it breaks."""

from c89.contracts.types import CONST, INT, LONG, UNSIGNED_CHAR, VOID, ArrayType, Bits, IntegerType
from tests.support import Faults, exchanges

faults = Faults("declarator")

RECORD = "struct s { char a; int b : 3; int c : 30; long d; };"
PACKED = "struct __attribute__((packed)) s { char a; int b : 3; int c : 30; long d; };"


def last_exchange(source):
    return exchanges(source + "\n", "declarator")[-1]


def record(source=RECORD):
    request, answer = last_exchange(source)
    return request, answer, {field.name: field for field in answer.layout.fields}


@faults.breaks("answer-kind")
def no_type():
    request, answer = last_exchange("int x;")
    answer.type = None
    return request, answer


@faults.breaks("answer-kind")
def no_layout():
    request, answer, _ = record()
    answer.layout = None
    return request, answer


@faults.breaks("derivation")
def steps_in_the_wrong_order():
    return last_exchange("int *x[1];")[0], last_exchange("int (*x)[1];")[1]


@faults.breaks("derivation")
def wrong_length():
    return last_exchange("int (*x)[1];")[0], last_exchange("int (*x)[2];")[1]


@faults.breaks("derivation")
def prototype_lost():
    return last_exchange("int f(int);")[0], last_exchange("int f();")[1]


@faults.breaks("derivation")
def parameter_not_adjusted():
    request, answer = last_exchange("int x[2];")
    request.subject.is_parameter = True
    return request, answer


@faults.breaks("base-type")
def plain_char_made_unsigned():
    request, answer = last_exchange("char x;")
    answer.type = UNSIGNED_CHAR
    return request, answer


@faults.breaks("base-type")
def typedef_ignored():
    request, answer = last_exchange("typedef long T; T x;")
    answer.type = INT
    return request, answer


@faults.breaks("base-type")
def alignment_of_typedef_lost():
    request, answer = last_exchange("typedef int T __attribute__((aligned(8))); T x;")
    answer.type = INT
    return request, answer


@faults.breaks("qualifiers")
def restrict_lost():
    return last_exchange("int *restrict x;")[0], last_exchange("int *x;")[1]


@faults.breaks("qualifiers")
def qualifier_on_the_wrong_level():
    return last_exchange("const int *x;")[0], last_exchange("int *const x;")[1]


@faults.breaks("qualifiers")
def qualifier_invented():
    request, answer = last_exchange("int x;")
    answer.type = IntegerType("int", 4, True, CONST)
    return request, answer


@faults.breaks("valid-type")
def array_of_void():
    request, answer = last_exchange("int x[2];")
    request.subject.keywords = ["void"]
    answer.type = ArrayType(VOID, 2)
    return request, answer


@faults.breaks("measures")
def size_of_one_element():
    request, answer = last_exchange("int x[2];")
    answer.size = 4
    return request, answer


@faults.breaks("valid-members")
def duplicate_member():
    request, answer, fields = record()
    request.subject.members[1].name = fields["b"].name = "a"
    return request, answer


@faults.breaks("fields")
def field_dropped():
    request, answer, _ = record()
    answer.layout.fields.pop()
    return request, answer


@faults.breaks("fields")
def field_retyped():
    request, answer, fields = record()
    fields["a"].type = LONG
    return request, answer


@faults.breaks("field-place")
def misaligned():
    request, answer, fields = record()
    fields["d"].offset += 4
    return request, answer


@faults.breaks("field-place")
def bit_field_straddles_two_units():
    request, answer, fields = record()
    fields["c"].offset, fields["c"].bits.offset = 0, 11
    return request, answer


@faults.breaks("field-place")
def packed_member_said_to_be_aligned():
    request, answer, fields = record(PACKED)
    fields["d"].alignment = 0
    return request, answer


@faults.breaks("field-place")
def packed_unit_too_short():
    request, answer, fields = record(PACKED)
    fields["c"].bits.packed_bytes = 4
    return request, answer


@faults.breaks("field-place")
def pragma_ignored():
    return record(f"#pragma pack(2)\n{RECORD}")[0], record()[1]


@faults.breaks("padding")
def packed_bit_field_starts_a_byte():
    request, answer, fields = record(PACKED)
    fields["c"].offset, fields["c"].bits = 2, Bits(0, 30, 4)
    return request, answer


@faults.breaks("record-size")
def alignment_of_record_ignored():
    request, answer, _ = record()
    request.subject.alignment = 32
    return request, answer


@faults.breaks("field-order")
def bit_field_overlaps():
    request, answer, fields = record()
    fields["b"].bits.offset = 7
    return request, answer


@faults.breaks("padding")
def bit_field_starts_a_needless_unit():
    request, answer, fields = record()
    fields["b"].offset, fields["b"].bits.offset = 4, 0
    return request, answer


@faults.breaks("padding")
def gap_before_a_member():
    request, answer, fields = record()
    fields["d"].offset += 8
    return request, answer


@faults.breaks("record-size")
def too_much_tail_padding():
    request, answer, _ = record()
    answer.size = answer.layout.size = answer.size + 8
    return request, answer


test_faults = faults.test()
