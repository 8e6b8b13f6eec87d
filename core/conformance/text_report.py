"""A report for people."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from rich.text import Text

from c89.core.conformance.report import Finding, Report, Status

_MARKS: dict[Status, tuple[str, str]] = {
    "passed": ("ok", "green"),
    "failed": ("FAILED", "bold red"),
    "not-run": ("not run", "dim"),
}
_WIDTH = 100
_MOST_LINES = 60


def render(report: Report) -> Text:
    lines = [Text.assemble((report.plugin, "bold"), f" as {report.role}"), Text()]
    for stage in report.stages:
        mark, style = _MARKS[stage.status]
        row = Text.assemble("  ", (f"{mark:<9}", style), f"{stage.name:<20}", stage.summary)
        row.rstrip()
        lines.append(row)
    if report.finding is not None:
        lines += _finding(report.finding)
    tally = report.requests
    if tally.total or report.notes:
        lines.append(Text())
    if tally.total:
        lines.append(
            Text(
                f"Of {counted(tally.total, 'request')}, it answered {tally.answered:,} itself, "
                f"delegated {tally.delegated:,} and declined {tally.declined:,}."
            )
        )
    lines += [Text(textwrap.fill(f"Note: {note}.", _WIDTH)) for note in report.notes]
    verdict = (
        ("conforms", "bold green") if report.finding is None else ("does not conform", "bold red")
    )
    lines += [Text(), Text.assemble(f"{report.plugin} ", verdict, f" as {report.role}.")]
    return Text("\n").join(lines)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _finding(finding: Finding) -> Iterator[Text]:
    yield Text()
    headline, _, excerpt = printable(finding.message).partition("\n")
    yield Text.assemble(("error: ", "bold red"), (headline, "bold"))
    if excerpt:
        yield Text(textwrap.indent(_cut(textwrap.dedent(excerpt)), "    ") + "\n")
    if finding.found_in:
        yield Text(f"Found in {finding.found_in}.")
    rule = f"The rule '{finding.rule}':" if finding.rule else "The rule:"
    again = "To see it again, compare these:" if finding.commands[1:] else "To see it again:"
    for heading, body in (
        (rule, textwrap.fill(finding.meaning, _WIDTH - 4)),
        ("Where it was:", textwrap.dedent(finding.trace)),
        ("The last that it printed:", finding.printed),
        (f"The program, saved as {finding.program_file}:", _numbered(finding.program)),
        (f"The smallest request, saved as {finding.request_file}:", finding.request),
        ("Expected:", finding.expected),
        ("Got:", finding.actual),
        (again, "\n".join(finding.commands)),
    ):
        if body:
            yield Text()
            yield Text(heading, "cyan")
            yield Text(textwrap.indent(_cut(printable(body)), "    "))


def _numbered(source: str) -> str:
    lines = source.removesuffix("\n").split("\n") if source else []
    width = len(str(len(lines)))
    return "\n".join(f"{number:>{width}} | {line}".rstrip() for number, line in enumerate(lines, 1))


def _cut(text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    if len(lines) > _MOST_LINES + 1:
        lines[_MOST_LINES:] = [f"... and {len(lines) - _MOST_LINES:,} more lines"]
    return "\n".join(lines)


def printable(text: str) -> str:
    """Words from a plugin or a model must not drive the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
