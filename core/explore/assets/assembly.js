// The assembly. With two sides, the rows that the other side lacks are marked.

class AssemblyPane extends Pane {
  static shown = ({ data }) => data.assembly;

  draw() {
    const { assembly, instructions } = this.side.data;
    if (!assembly.length)
      return this.showNote(this.side.excuseForCode("No assembly bears this name."));
    const matches = this.matchesWithOtherSide();
    const rows = assembly.map(([text, line, values], index) => ({
      line,
      kind: matches?.[index] < 0 ? "differs" : "",
      gutter: this.page.source.numberOf(line),
      parts: assemblyParts(aligned(text), values).map((part) => this.withTitle(part)),
    }));
    const differing = rows.filter((row) => row.kind).length;
    const size = instructions ? counted(instructions, "instruction") : "data and directives";
    const key = differing
      ? [element("span", { class: "key differs" }, `${counted(differing, "row")} only here`)]
      : [];
    this.showRows(rows, [size, ...key], { isCode: true });
  }

  matchesWithOtherSide() {
    const other = this.page.sides.find((side) => side !== this.side);
    const texts = ({ data }) => data.assembly.map(([text]) => aligned(text));
    return other?.data.assembly.length ? matchRows(texts(other), texts(this.side)) : undefined;
  }

  withTitle(part) {
    if (part.kind !== "register" || !part.names) return part;
    const describe = (value) => {
      const { symbol } = this.side.factsOf(value);
      return symbol ? `${value} (${symbolOf(symbol).name})` : value;
    };
    return { ...part, title: part.names.map(describe).join(", ") };
  }
}

/** Operands start in one column, whether the emitter put a space or a tab before them. */
function aligned(text) {
  return text.replace(/^\s+(\S+)\s*/, (_, operation) => `  ${operation.padEnd(7)} `).trimEnd();
}
