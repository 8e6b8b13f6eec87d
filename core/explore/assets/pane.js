// One view of one side: a bar with a summary and tools, above a body that can be lit.

class Pane {
  /** `page` takes what is chosen here. */
  constructor(page, side, title) {
    Object.assign(this, { page, side, title, body: null });
    this.summary = element("span", { class: "summary" });
    this.tools = element("span", { class: "tools" });
    this.bar = element("div", { class: "bar" }, element("h2", {}, title), this.summary, this.tools);
    this.holder = element("div", { class: "holder" });
    this.element = element(
      "section",
      { class: "pane", "data-side": side.number },
      this.bar,
      this.holder,
    );
  }

  /** A body has an `element`, and can `light` a pick and `reveal` what is lit. */
  show(body, summary = "") {
    const hadFocus = this.body?.element.contains(document.activeElement);
    this.body = body;
    this.summary.replaceChildren(...[summary].flat());
    this.summary.title = [...this.summary.childNodes].map((node) => node.textContent).join("; ");
    this.holder.replaceChildren(body.element);
    if (hadFocus) body.scroller?.focus();
  }

  showRows(rows, summary, options = {}) {
    const choose = (row, part) => this.choose(row.line, part?.names?.[0] ?? row.name);
    this.show(
      new RowList(rows, { side: this.side, label: this.title, choose, ...options }),
      summary,
    );
  }

  showNote(text) {
    this.show({ element: element("p", { class: "note" }, text), light() {}, reveal() {} });
  }

  choose(line, name) {
    this.page.select(new Pick(this.page.sides, line, name, this.side), this);
  }

  light(pick) {
    this.body.light(pick);
  }

  reveal() {
    this.body.reveal();
  }

  /** Called when the pane is in the page, and again when its side goes to another stage. */
  draw() {}
}
