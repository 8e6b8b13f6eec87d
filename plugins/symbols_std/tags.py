"""Which struct, union or enum a tag means (6.5.2.3)."""

from __future__ import annotations

from c89.contracts.diagnostics import Note
from c89.contracts.types import UNSIGNED_INT, IntegerType, RecordType, Type
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.names import Tag, TagKeyword


def refer_to_tag(context: Context, keyword: TagKeyword, name: str, position: int) -> Tag | None:
    """`struct name` in a declaration of something else: the visible tag, or else a new one."""
    return _found_or_new(context, context.tags.visible(name), keyword, name, position)


def declare_tag(context: Context, keyword: TagKeyword, name: str, position: int) -> Tag | None:
    """`struct name;`, which hides any tag of an outer scope."""
    return _found_or_new(context, context.tags.in_this_scope(name), keyword, name, position)


def open_tag(context: Context, keyword: TagKeyword, name: str, position: int) -> Tag:
    """The tag that a list in braces is about to define. After an error it is a new one."""
    tag = declare_tag(context, keyword, name, position)
    if tag is not None and tag.state != "declared":
        fault = "nested redefinition" if tag.state == "open" else "redefinition"
        note = Note("originally defined here", tag.position)
        context.error("tag-redefinition", f"{fault} of '{keyword} {name}'", position, note)
        tag = None
    if tag is None:
        tag = _new_tag(context, keyword, name, position)
    tag.state = "open"
    tag.position = position
    return tag


def _found_or_new(
    context: Context, found: Tag | None, keyword: TagKeyword, name: str, position: int
) -> Tag | None:
    if found is None:
        if name and context.scopes[context.scope].kind == "prototype":
            message = (
                f"'{keyword} {name}' declared inside parameter list"
                " will not be visible outside of this declaration"
            )
            context.report("warning", "tag-in-parameter-list", message, position)
        return _new_tag(context, keyword, name, position)
    if found.keyword != keyword:
        note = Note(f"previous declaration of '{found.keyword} {name}'", found.position)
        context.error("wrong-kind-of-tag", f"'{name}' defined as wrong kind of tag", position, note)
        return None
    return found


def _new_tag(context: Context, keyword: TagKeyword, name: str, position: int) -> Tag:
    number = context.tag_count
    context.tag_count += 1
    type: Type
    if keyword == "enum":
        type = enum_type(UNSIGNED_INT, number, name)
        context.incomplete_enums.add(number)
    else:
        type = RecordType(number, keyword == "union", name)
    tag = Tag(keyword, type, position)
    if name:
        context.tags.bind(name, tag)
    return tag


def enum_type(underlying: IntegerType, number: int, tag: str) -> IntegerType:
    return IntegerType(underlying.name, underlying.size, underlying.is_signed, 0, number, 0, tag)
