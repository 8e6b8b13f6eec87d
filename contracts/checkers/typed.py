"""The invariants of typed expressions and initialisers, for the checkers of roles that give them.

Each node is judged by its own type and those of its operands, so one walk proves the whole tree.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts import typed
from c89.contracts.breach import Breach
from c89.contracts.checkers.subobjects import Subobjects, flexible_member, has_field
from c89.contracts.floats import FORMATS
from c89.contracts.symbol_table import SymbolView
from c89.contracts.type_rules import (
    argument_type,
    compatible,
    is_arithmetic,
    is_scalar,
    size_of,
    spell,
    unqualified,
    wrap_integer,
)
from c89.contracts.types import (
    CONST,
    INT,
    LONG,
    UNSIGNED_LONG,
    VOID,
    ArrayType,
    FloatType,
    FunctionType,
    IntegerType,
    PointerType,
    RecordType,
    RecordView,
    Type,
    VoidType,
)

RULES: Final = {
    "value-or-object": (
        "Objects are read only through Load, only modifiable lvalues are stored to, and every value"
        " has an unqualified type that is complete or void."
    ),
    "operand-types": "Every node's type agrees with its operands', so no conversion is implicit.",
    "constant-range": "Every constant fits its type, and every string has its array's size.",
    "variable-symbol": "Every variable is an object or a function of the table, and has its type.",
    "member-layout": "Every member has the place, type, qualifiers and alignment of its field.",
    "pointer-scale": "Pointer arithmetic is scaled by the size of what is pointed to.",
    "call-signature": "Every call's arguments and result are those of the callee's type.",
    "initializer-layout": (
        "An initialiser's type is complete, and its parts are subobjects of it, in order and"
        " without overlap."
    ),
}

_INTEGER_OPERATORS: Final = frozenset(["%", "<<", ">>", "&", "|", "^", "~"])


def check_expression(
    expression: typed.Expression, symbols: SymbolView, records: RecordView
) -> None:
    """Raise Breach, with a rule of RULES, unless `expression` is a well-typed value or void."""
    _Walk(symbols, records).value(expression)


def check_operand(operand: typed.Expression, symbols: SymbolView, records: RecordView) -> None:
    """As `check_expression`, for what may also be an object or a function."""
    _Walk(symbols, records).operand(operand)


def check_initializer(
    initializer: typed.Initializer, symbols: SymbolView, records: RecordView
) -> None:
    """Raise Breach, with a rule of RULES, unless the parts are well typed and fit the object."""
    if size_of(initializer.type, records) is None:
        raise Breach("initializer-layout", f"'{spell(initializer.type)}' is not complete")
    walk = _Walk(symbols, records)
    subobjects = Subobjects(records)
    tail = flexible_member(initializer, records)
    next_free_bit = 0
    for part in initializer.values:
        value = part.value
        if isinstance(value, typed.StringLiteral):
            walk.designator(value)
        else:
            walk.value(value)
        bits = part.bits
        start = part.offset * 8 + (0 if bits is None else bits.offset)
        width = (size_of(value.type, records) or 0) * 8 if bits is None else bits.width
        is_empty = width == 0 and not isinstance(value.type, VoidType)
        is_placed = subobjects.has(initializer.type, part.offset, part) or (
            tail is not None and subobjects.has(tail.type, part.offset - tail.offset, part)
        )
        if not is_empty and not is_placed:
            detail = f"no subobject at offset {part.offset} takes a '{spell(value.type)}'"
            raise Breach("initializer-layout", detail)
        if start < next_free_bit:
            detail = f"the part at offset {part.offset} starts before the last one ends"
            raise Breach("initializer-layout", detail)
        next_free_bit = start + width


def _require(holds: bool, rule: str, node: typed.Expression, fault: str) -> None:
    if not holds:
        what = f"{type(node).__name__} of type '{spell(node.type)}' at position {node.position}"
        raise Breach(rule, f"{what} {fault}")


def _require_type(node: typed.Expression, type: Type) -> None:
    if not compatible(node.type, type):
        _require(False, "operand-types", node, f"should have type '{spell(type)}'")


def _is_promoted(type: Type) -> bool:
    return isinstance(type, FloatType) or (isinstance(type, IntegerType) and type.size >= INT.size)


def _is_lvalue(node: typed.Expression) -> bool:
    return _is_designator(typed.whole_of(node))


def _is_designator(node: typed.Expression) -> bool:
    return isinstance(
        node,
        (
            typed.Variable,
            typed.Dereference,
            typed.Member,
            typed.StringLiteral,
            typed.CompoundLiteral,
        ),
    )


@final
class _Walk:
    def __init__(self, symbols: SymbolView, records: RecordView) -> None:
        self.symbols = symbols
        self.records = records

    def value(self, node: typed.Expression) -> None:
        type = node.type
        is_value_type = type.qualifiers == 0 and (
            is_scalar(type)
            or isinstance(type, VoidType)
            or (isinstance(type, RecordType) and type.record in self.records)
        )
        _require(is_value_type, "value-or-object", node, "has a type that no value has")
        if isinstance(node, typed.Load):
            self.designator(node.source)
            _require(not isinstance(type, VoidType), "value-or-object", node, "reads nothing")
            _require_type(node, unqualified(node.source.type))
        elif isinstance(node, (typed.IntegerConstant, typed.FloatConstant)):
            _require(_is_in_range(node), "constant-range", node, "does not fit its type")
        elif isinstance(node, typed.AddressOf):
            self._address(node)
        elif isinstance(node, (typed.Assign, typed.Update)):
            self._store(node)
        else:
            _require(not _is_designator(node), "value-or-object", node, "is used without a Load")
            for operand in typed.operands_of(node):
                self.value(operand)
            self._operation(node)

    def operand(self, node: typed.Expression) -> None:
        if _is_designator(node):
            self.designator(node)
        else:
            self.value(node)

    def designator(self, node: typed.Expression) -> None:
        if isinstance(node, typed.Variable):
            _require(self._is_declared(node), "variable-symbol", node, "does not match its symbol")
        elif isinstance(node, typed.Member):
            self._member(node)
        elif isinstance(node, typed.Dereference):
            self.value(node.pointer)
            _require_type(node.pointer, PointerType(node.type))
        elif isinstance(node, typed.StringLiteral):
            type = node.type
            is_sized = (
                isinstance(type, ArrayType)
                and isinstance(type.element, IntegerType)
                and size_of(type, self.records) == len(node.data)
            )
            _require(is_sized, "constant-range", node, f"has {len(node.data)} bytes")
        elif isinstance(node, typed.CompoundLiteral):
            self._compound_literal(node)
        else:
            _require(False, "value-or-object", node, "is a value where an object is needed")

    def _is_declared(self, node: typed.Variable) -> bool:
        symbol = self.symbols.get(node.symbol)
        if symbol is None:
            return False
        # gcc lets a later declaration overrule the type of an implicit one.
        if symbol.kind == "function":
            return isinstance(node.type, FunctionType)
        return symbol.kind == "object" and compatible(node.type, symbol.type)

    def _compound_literal(self, node: typed.CompoundLiteral) -> None:
        symbol = self.symbols.get(node.symbol)
        is_local = (
            symbol is not None
            and symbol.storage == "automatic"
            and compatible(node.type, symbol.type)
        )
        _require(is_local, "variable-symbol", node, "has no local of its type")
        _require_type(node, node.initializer.type)
        check_initializer(node.initializer, self.symbols, self.records)

    def _member(self, node: typed.Member) -> None:
        base = node.base
        self.operand(base)
        is_field = has_field(self.records, base.type, node.offset, 0, node)
        _require(is_field, "member-layout", node, f"is no field at offset {node.offset}")

    def _address(self, node: typed.AddressOf) -> None:
        operand = node.operand
        self.designator(operand)
        is_bit_field = isinstance(operand, typed.Member) and operand.bits is not None
        _require(not is_bit_field, "value-or-object", node, "points to a bit-field")
        type = operand.type
        if isinstance(type, ArrayType) and compatible(node.type, PointerType(type.element)):
            return
        _require(_is_lvalue(operand), "value-or-object", node, "points to no lvalue")
        _require_type(node, PointerType(type))

    def _store(self, node: typed.Assign | typed.Update) -> None:
        target = node.target
        self.designator(target)
        self.value(node.value)
        is_modifiable = (
            _is_lvalue(target)
            and not target.type.qualifiers & CONST
            and not isinstance(target.type, VoidType)
        )
        _require(is_modifiable, "value-or-object", node, "has no modifiable lvalue")
        _require_type(node, unqualified(target.type))
        if isinstance(node, typed.Assign):
            _require_type(node.value, node.type)
        elif isinstance(node.type, PointerType):
            _require_type(node, node.computed_in)
            _require(node.operator == "+", "operand-types", node, f"applies '{node.operator}'")
            _require_type(node.value, LONG)
            self._scale(node, node.type, abs(node.scale))
        else:
            _require(is_arithmetic(node.type), "operand-types", node, "is not a scalar")
            _combination(node, node.operator, node.computed_in, node.value)

    def _operation(self, node: typed.Expression) -> None:
        """A node whose operands are all values."""
        type = node.type
        if isinstance(node, typed.Convert):
            is_possible = _is_convertible(node.operand.type, type)
            _require(is_possible, "operand-types", node, "has an operand that cannot become that")
        elif isinstance(node, typed.Arithmetic):
            _require_type(node.left, type)
            _combination(node, node.operator, type, node.right)
        elif isinstance(node, typed.Compare):
            _comparison(node)
        elif isinstance(node, typed.Call):
            _call(node)
        elif isinstance(node, typed.PointerAdd):
            _require_type(node.pointer, type)
            _require_type(node.index, LONG)
            self._scale(node, type, abs(node.scale))
        elif isinstance(node, typed.PointerDifference):
            _require_type(node, LONG)
            _require(node.scale != 0, "pointer-scale", node, "divides by zero")
            self._scale(node, node.left.type, node.scale)
            self._scale(node, node.right.type, node.scale)
        elif isinstance(node, typed.Unary) and node.operator != "!":
            _combination(node, node.operator, type, node.operand)
        elif isinstance(node, (typed.Unary, typed.Logical)):
            _require_type(node, INT)
            for operand in typed.operands_of(node):
                _require_scalar(operand)
        elif isinstance(node, typed.Conditional):
            _require_scalar(node.condition)
            _require_type(node.then, type)
            _require_type(node.otherwise, type)
        elif isinstance(node, typed.Comma):
            _require_type(node.right, type)
        elif isinstance(node, typed.Alloca):
            _require_type(node, PointerType(VOID))
            _require_type(node.size, UNSIGNED_LONG)
        elif not isinstance(node, typed.StatementExpression):
            _variable_arguments(node)

    def _scale(self, node: typed.Expression, pointer: Type, scale: int) -> None:
        _require(isinstance(pointer, PointerType), "operand-types", node, "needs a pointer")
        assert isinstance(pointer, PointerType)
        target = pointer.target
        size = 1 if isinstance(target, (VoidType, FunctionType)) else size_of(target, self.records)
        _require(scale == size, "pointer-scale", node, "is not scaled by its element's size")


def _is_in_range(node: typed.IntegerConstant | typed.FloatConstant) -> bool:
    type = node.type
    if isinstance(node, typed.IntegerConstant):
        return (
            isinstance(type, IntegerType)
            and type.size > 0
            and wrap_integer(node.value, type) == node.value
        )
    format = FORMATS.get(type.size) if isinstance(type, FloatType) else None
    return format is not None and 0 <= node.bits < 2 * format.sign_bit


def _is_convertible(source: Type, type: Type) -> bool:
    if isinstance(source, PointerType):
        return isinstance(type, (PointerType, IntegerType, VoidType))
    if isinstance(source, FloatType):
        return isinstance(type, (FloatType, IntegerType, VoidType))
    return isinstance(type, VoidType) or (isinstance(source, IntegerType) and is_scalar(type))


def _require_scalar(node: typed.Expression) -> None:
    _require(is_scalar(node.type), "operand-types", node, "is tested, but is not a scalar")


def _combination(node: typed.Expression, operator: str, type: Type, last: typed.Expression) -> None:
    """`operator` computes in `type`, and `last` is its right or only operand."""
    is_allowed = isinstance(type, IntegerType) or operator not in _INTEGER_OPERATORS
    _require(is_allowed and _is_promoted(type), "operand-types", node, "computes in a wrong type")
    if operator in ("<<", ">>"):
        is_count = isinstance(last.type, IntegerType) and _is_promoted(last.type)
        _require(is_count, "operand-types", last, "is not a promoted shift count")
    else:
        _require_type(last, type)


def _comparison(node: typed.Compare) -> None:
    _require_type(node, INT)
    type = node.left.type
    if not isinstance(type, PointerType) or not isinstance(node.right.type, PointerType):
        _combination(node, node.operator, type, node.right)


def _call(node: typed.Call) -> None:
    pointer = node.callee.type
    function = pointer.target if isinstance(pointer, PointerType) else None
    _require(isinstance(function, FunctionType), "call-signature", node, "calls no function")
    assert isinstance(function, FunctionType)
    is_result = compatible(node.type, unqualified(function.result))
    _require(is_result, "call-signature", node, "does not have the callee's result type")
    parameters = function.parameters
    extra = len(node.arguments) - len(parameters)
    takes_more = function.is_variadic or not function.has_prototype
    is_count = extra == 0 or (extra > 0 and takes_more)
    _require(is_count, "call-signature", node, "has a wrong number of arguments")
    for index, argument in enumerate(node.arguments):
        type = argument.type
        wanted = parameters[index] if index < len(parameters) else argument_type(type)
        is_converted = compatible(type, wanted) and not isinstance(type, VoidType)
        _require(is_converted, "call-signature", argument, "is not converted for passing")


def _variable_arguments(node: typed.Expression) -> None:
    is_known = isinstance(node, (typed.VaStart, typed.VaArg, typed.VaCopy))
    _require(is_known, "value-or-object", node, "is not a value")
    for cursor in typed.operands_of(node):
        type = cursor.type
        is_cursor = isinstance(type, PointerType) and isinstance(type.target, RecordType)
        _require(is_cursor, "operand-types", cursor, "does not point to a va_list structure")
    if isinstance(node, typed.VaArg):
        _require(not isinstance(node.type, VoidType), "operand-types", node, "fetches nothing")
        _require_type(node, argument_type(node.type))
    else:
        _require_type(node, VOID)
