// The source. Its lines count from 1 through all the files, as they do in every other view.

class SourceText {
  constructor(holders) {
    this.rows = [];
    this.lines = [null];
    for (const holder of holders) {
      const { path } = holder.dataset;
      if (this.rows.length) this.rows.push({ kind: "file-start", parts: [{ text: path }] });
      sourceParts(holder.textContent).forEach((parts, index) => {
        const row = { line: this.lines.length, gutter: index + 1, path, parts };
        this.rows.push(row);
        this.lines.push(row);
      });
    }
  }

  /** The line's number in its own file. */
  numberOf(line) {
    return this.lines[line]?.gutter;
  }

  placeOf(line) {
    return `${this.lines[line].path}:${this.numberOf(line)}`;
  }

  textAt(line) {
    return line ? textOf(this.lines[line].parts).trim().replace(/\s+/g, " ") : "";
  }

  /** Ties each identifier in the open function to the symbol that its token stands for. */
  bind(sides) {
    for (const part of this.bound ?? []) part.names.length = 0;
    this.bound = [];
    const bindLine = (line, key) => {
      for (const part of this.lines[line]?.parts ?? []) {
        if (part.names?.length !== 0 || part.text !== symbolOf(key).name) continue;
        part.names.push(key);
        this.bound.push(part);
      }
    };
    for (const { data } of sides) {
      for (const [, , line, key] of data.tokens) if (key) bindLine(line, key);
      for (const [key] of data.symbols) bindLine(symbolOf(key).line, key);
    }
  }
}

class SourcePane extends Pane {
  draw() {
    const { source, index } = this.page;
    for (const { line, severity, text } of index.sides.flatMap((build) => build.messages)) {
      const row = source.lines[line];
      if (row && row.kind !== "error") Object.assign(row, { kind: severity, title: text });
    }
    const choose = (row, part) => this.page.selectInSource(row.line, part);
    const files = new Set(source.lines.slice(1).map((row) => row.path)).size;
    const summary =
      counted(source.lines.length - 1, "line") + (files > 1 ? ` in ${files} files` : "");
    // All of it is in the page, so that the browser can search and copy it.
    this.showRows(source.rows, summary, { choose, eagerRows: 30_000 });
  }

  showLine(line) {
    const index = this.page.source.rows.indexOf(this.page.source.lines[line]);
    if (index >= 0 && !this.body.isInSight(index + 3)) this.body.scrollTo(index, 0.1);
  }
}
