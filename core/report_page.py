"""The frame and the style of a report's page, which needs no script, no font and no network."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from c89.core.version import version_line

_STYLE = """
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1c2430; --faint: #66707f;
  --rule: #e2e5ea; --slower: #c8442c; --faster: #12805c; --noise: #7c8696; --bar: #4f7fd9 }
@media (prefers-color-scheme: dark) { :root { --page: #14171c; --card: #1d222a; --ink: #e4e8ee;
  --faint: #97a1b0; --rule: #303743; --slower: #f2836b; --faster: #4cc79c; --noise: #8d97a6 } }
body { margin: 0 auto; padding: 2rem 1rem; max-width: 68rem; background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif }
h1 { margin: 0 } h2 { margin: 2rem 0 .6rem; font-size: 1.2rem; overflow-wrap: anywhere }
h3 { margin: 0; font-size: .8rem; letter-spacing: .06em; text-transform: uppercase }
h3, th, header p, footer { color: var(--faint) }
article { margin: .8rem 0; padding: 1rem 1.2rem; background: var(--card); overflow-x: auto;
  border: 1px solid var(--rule); border-radius: 10px }
article p { margin: .3rem 0 .5rem; font-size: 1.1rem; font-weight: 600 }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0 .6rem; height: 30px; text-align: right; border-bottom: 1px solid var(--rule) }
td { white-space: nowrap } th { font-weight: 500; font-size: .85rem }
td:first-child { padding-left: 0; text-align: left } tr:last-child td { border: 0 }
.ratios tr:last-child { font-weight: 700 }
svg { vertical-align: middle; overflow: visible } svg text { fill: var(--faint); font-size: 11px }
.slower { color: var(--slower) } .faster { color: var(--faster) } .noise { color: var(--noise) }
.grid { stroke: var(--rule) } .parity { stroke: var(--faint) } .bar { fill: var(--bar) }
.prose { max-width: 26rem; padding: .3rem 0; white-space: normal; overflow-wrap: anywhere;
  text-align: left; font-size: .85rem; color: var(--faint) }
.amount { display: inline-block; min-width: 5.5em }
footer { margin-top: 1.5rem; font-size: .85rem } footer p { margin: .3rem 0 }
"""


def page(title: str, parts: Sequence[str], notes: Sequence[str]) -> bytes:
    """`parts` are HTML, and `notes` plain text."""
    lines = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style></head><body>",
        f"<header><h1>{title}</h1><p>{escape(version_line())}</p></header>",
        *parts,
        "<footer>",
        *(f"<p>{escape(note)}</p>" for note in notes),
        "</footer></body></html>\n",
    ]
    return "\n".join(lines).encode(errors="replace")


def table_row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"
