// The front end's views: tokens, the syntax tree, symbols and diagnostics.

const TOKEN_COLOURS = {
  integer: "number",
  floating: "number",
  character: "string",
  pragma: "directive",
};
const TOKEN_ROW_COLUMNS = 56;
const DEEPEST_INDENT = 40;

function tokenPart([kind, text, , key, macro]) {
  return {
    text,
    kind: `token ${TOKEN_COLOURS[kind] ?? kind}${macro ? " expanded" : ""}`,
    names: key ? [key] : undefined,
    title: macro ? `${kind}, from the macro ${macro}` : kind,
  };
}

class TokensPane extends Pane {
  static shown = ({ data }) => data.tokens;

  draw() {
    const { tokens } = this.side.data;
    if (!tokens.length) return this.showNote(this.side.excuse("lex", "There are no tokens here."));
    const rows = [];
    let columns = 0;
    for (const token of tokens) {
      const [, text, line] = token;
      const continues = rows.at(-1)?.line === line;
      if (!continues || columns + text.length > TOKEN_ROW_COLUMNS) {
        rows.push({ line, gutter: continues ? "" : this.page.source.numberOf(line), parts: [] });
        columns = 0;
      }
      rows.at(-1).parts.push(tokenPart(token), { text: " " });
      columns += text.length + 1;
    }
    const expanded = tokens.filter(([, , , , macro]) => macro).length;
    const key = expanded
      ? [element("span", { class: "key expanded" }, `${expanded.toLocaleString("en")} from macros`)]
      : [];
    this.showRows(rows, [counted(tokens.length, "token"), ...key]);
  }
}

class TreePane extends Pane {
  static shown = ({ data }) => [data.tree, data.tokens];

  draw() {
    const { tree, tokens } = this.side.data;
    if (!tree.length) return this.showNote(this.side.excuse("parse", "There is no syntax here."));
    const rows = tree.map(([depth, rule, children]) => {
      const own = children.filter((child) => child >= 0).map((child) => tokens[child]);
      const parts = [{ text: rule, kind: "rule" }];
      for (const child of children) {
        parts.push(
          { text: " " },
          child < 0 ? { text: "•", kind: "type" } : tokenPart(tokens[child]),
        );
      }
      const lines = new Set(own.map((token) => token[2]));
      return { line: own[0]?.[2], lines, indent: Math.min(depth, DEEPEST_INDENT), parts };
    });
    // A branch that starts with a branch is on that one's line, and that is the next row.
    for (let index = rows.length - 1; index >= 0; index--) {
      if (tree[index][2][0] < 0) rows[index].line = rows[index + 1].line;
      rows[index].gutter = this.page.source.numberOf(rows[index].line);
    }
    this.showRows(rows, `${counted(rows.length, "node")}; • is a child below`);
  }
}

class SymbolsPane extends Pane {
  static shown = ({ data }) => data.symbols;

  draw() {
    const { symbols, tokens } = this.side.data;
    if (!symbols.length)
      return this.showNote(this.side.excuse("symbols", "No symbol is named here."));
    const linesOf = new Map();
    for (const [, , line, key] of tokens) addTo(linesOf, key, line);
    const nameWidth = Math.min(24, largest(symbols.map(([key]) => symbolOf(key).name.length)));
    const kindWidth = largest(symbols.map(([, , description]) => description.length));
    const rows = symbols.map(([key, type, description]) => {
      const { name, line } = symbolOf(key);
      const parts = [
        { text: name, kind: "identifier", names: [key] },
        { text: " ".repeat(Math.max(0, nameWidth - name.length) + 2) },
        { text: description.padEnd(kindWidth + 2), kind: "type" },
        { text: type, kind: "keyword" },
      ];
      const gutter = this.page.source.numberOf(line);
      return { line, lines: new Set(linesOf.get(key)), name: key, gutter, parts };
    });
    this.showRows(rows, `${rows.length} declared or used here`);
  }
}

class MessagesPane extends Pane {
  static shown = ({ build }) => build.messages;

  draw() {
    const { messages } = this.side.build;
    if (!messages.length) return this.showNote("There are no diagnostics.");
    const items = messages.map(({ line, severity, text }) => {
      const click = () =>
        getSelection().isCollapsed && line && this.page.selectInSource(line, undefined, this);
      const keydown = (event) => event.key === "Enter" && click();
      const attributes = { class: `message ${severity}`, tabindex: 0, click, keydown };
      return element("pre", attributes, text);
    });
    const isLit = (index, pick) => pick.isOnLine(messages[index]);
    const count = (severity) =>
      counted(messages.filter((each) => each.severity === severity).length, severity);
    const body = {
      element: element("div", { class: "scroller" }, items),
      light: (pick) =>
        items.forEach((item, index) => item.classList.toggle("on-line", isLit(index, pick))),
      reveal: () => body.element.querySelector(".on-line")?.scrollIntoView({ block: "nearest" }),
    };
    this.show(body, `${count("error")}, ${count("warning")}`);
  }
}
