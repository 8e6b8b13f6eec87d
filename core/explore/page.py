"""Puts recorded builds in one HTML file, with the styles and scripts from `assets/`.

The source is ordinary HTML text. All else is JSON, one element for each side of each function,
which the scripts read only when that function is opened.
"""

from __future__ import annotations

import base64
import hashlib
import html
import json
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from c89.contracts.base import ByteText
from c89.core.explore.front import OUTSIDE_FUNCTIONS
from c89.core.explore.recording import Recorded
from c89.core.explore.sources import ShownFiles, readable

_ASSETS = Path(__file__).with_name("assets")
_STYLES = "theme frame rows drawings".split()
_SCRIPTS = """dom diff syntax data selection list pane source front passes layout graph ranges
    assembly tiles page start""".split()
_GENERATOR = b'<meta name="generator" content="c89 explore">'
_LONGEST_PLAIN_DOCUMENT = 20_000
_CONTROL_CHARACTER = re.compile("[\0-\x08\x0b-\x1f\x7f]")
_CONTROL_PICTURES = 0x2400


def render_page(sides: Mapping[str, Recorded], shown: ShownFiles, flags: str) -> bytes:
    """`sides` are by their labels. `flags` are those that they share, for the page's heading."""
    names = list(dict.fromkeys(name for side in sides.values() for name in side.documents))
    names.sort(key=lambda name: name == OUTSIDE_FUNCTIONS)
    versions = [[side.documents.get(name) for side in sides.values()] for name in names]
    index = {
        "sides": [{"label": label, **side.outcome} for label, side in sides.items()],
        "functions": [_summary(name, documents) for name, documents in zip(names, versions)],
    }
    data = [_data_element("index", index)] + [
        _data_element(f"function-{number}-{side}", document)
        for number, documents in enumerate(versions)
        for side, document in enumerate(documents)
        if document is not None
    ]
    scripts = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    page = Template(_asset("page.html")).substitute(
        title=_as_text(readable(next(iter(shown.lines), ""))),
        flags=_as_text(flags),
        styles="".join(_asset(f"{name}.css") for name in _STYLES),
        source="\n".join(_source_element(path, lines) for path, lines in shown.lines.items()),
        data="\n".join(data),
        scripts=scripts,
        script_hash=f"sha256-{_base64(hashlib.sha256(scripts.encode()).digest())}",
    )
    return page.encode(errors="backslashreplace")


def is_page(path: str) -> bool:
    """Whether `render_page` made the file."""
    try:
        with open(path, "rb") as file:
            return _GENERATOR in file.read(200)
    except OSError:
        return False


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _summary(name: str, documents: list[dict[str, Any] | None]) -> dict[str, Any]:
    """`lines` are a function's first and last. `alsoLines` are those that it has beyond them."""
    present = [each for each in documents if each is not None]
    own = [token[2] for each in present for token in each["tokens"] if token[2]]
    span = [own[0], own[-1]] if own and name != OUTSIDE_FUNCTIONS else None
    lines = {*own, *(row[1] for each in present for row in each["assembly"] if row[1])}
    code = [each and [row[0] for row in each["assembly"]] for each in documents]
    return {
        "name": name,
        "lines": span,
        "alsoLines": sorted(line for line in lines if not span or not span[0] <= line <= span[1]),
        "instructions": [each["instructions"] if each else 0 for each in documents],
        "differs": code[0] != code[-1],
    }


def _data_element(identifier: str, document: object) -> str:
    text = json.dumps(document, separators=(",", ":"))
    if len(text) > _LONGEST_PLAIN_DOCUMENT:
        kind, text = "application/zlib", _base64(zlib.compress(text.encode()))
    else:
        # Without a `<`, nothing can end the element or open a comment in it.
        kind, text = "application/json", text.replace("<", "\\u003c")
    return f'<script type="{kind}" id="{identifier}">{text}</script>'


def _source_element(path: ByteText, lines: list[ByteText]) -> str:
    # HTML drops a line feed that comes straight after <pre>, so one is put there to be dropped.
    text = _as_text(readable("\n".join(lines)))
    return f'<pre data-path="{_as_text(readable(path))}">\n{text}</pre>'


def _as_text(text: str) -> str:
    """HTML cannot hold every control character, so each is shown by its picture."""
    visible = _CONTROL_CHARACTER.sub(
        lambda found: chr(_CONTROL_PICTURES + min(ord(found[0]), 0x21)), text
    )
    return html.escape(visible)
