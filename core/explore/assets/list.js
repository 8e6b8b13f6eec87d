// A scrolling list of rows, of which every view but the graph is made.
//
// A row has a `line` (or a set of `lines`), `parts`, and maybe a `kind`, a `gutter` and an `indent`.
// A long list makes its elements a chunk at a time, as they come into sight.

const CHUNK_ROWS = 100;

function rowElement(row) {
  const parts = row.parts.map(({ text, kind = "", names, title, isChanged }) => {
    const classes = `${kind}${names ? " name" : ""}${isChanged ? " changed" : ""}`;
    return classes ? element("span", { class: classes, title }, text) : text;
  });
  const attributes = {
    class: `row ${row.kind ?? ""}`,
    "data-line": row.line || undefined,
    "data-gutter": row.gutter,
    style: row.indent ? `--indent:${row.indent}` : undefined,
    title: row.title,
  };
  // The line feed keeps blank lines in what is copied.
  return element("div", attributes, element("span", { class: "text" }, parts, "\n"));
}

function partElements(node) {
  return node.firstChild.childNodes;
}

function lightRow(node, row, pick, side) {
  node.classList.toggle("on-line", pick.isOnLine(row));
  row.parts.forEach((part, index) => {
    if (part.names)
      partElements(node)[index].classList.toggle("lit", pick.lights(part.names, side));
  });
}

function partAt(node, row, target) {
  return row.parts[Array.prototype.indexOf.call(partElements(node), target)];
}

class RowList {
  /** `choose(row, part)` is called on a click. `decorate(chunk, first, end)` may add to a chunk. */
  constructor(rows, { side, label, choose, decorate, heading, isCode = false, eagerRows = 1000 }) {
    Object.assign(this, { rows, side, choose, decorate, heading, isCode });
    this.nodes = [];
    this.chunks = [];
    this.pick = null;
    this.cursor = -1;
    this.column = -1;
    for (let first = 0; first < rows.length; first += CHUNK_ROWS) {
      const height = Math.min(CHUNK_ROWS, rows.length - first) * ROW_HEIGHT;
      this.chunks.push(element("div", { class: "chunk", style: `height:${height}px` }));
    }
    const columns = largest(rows.map((row) => widthInColumns(row)));
    this.content = element(
      "div",
      { class: "rows", style: `--columns:${columns}` },
      heading,
      this.chunks,
    );
    this.scroller = element("div", {
      class: "scroller",
      tabindex: 0,
      role: "group",
      "aria-label": label,
    });
    this.scroller.append(this.content);
    this.scroller.addEventListener("scroll", () => this.fillInSight());
    this.scroller.addEventListener("click", (event) => this.click(event));
    this.scroller.addEventListener("keydown", (event) => this.press(event));
    this.marks = element("canvas", { class: "marks", width: 1, height: 400, "aria-hidden": true });
    this.element = element("div", { class: "list" }, this.scroller, this.marks);
    this.fill(0, rows.length <= eagerRows ? rows.length : 2 * CHUNK_ROWS);
  }

  fillInSight() {
    const first = Math.floor(this.scroller.scrollTop / ROW_HEIGHT);
    this.fill(first - CHUNK_ROWS / 2, first + innerHeight / ROW_HEIGHT + CHUNK_ROWS / 2);
  }

  fill(from, to) {
    const start = Math.max(0, from - (from % CHUNK_ROWS));
    for (let first = start; first < Math.min(to, this.rows.length); first += CHUNK_ROWS) {
      if (this.nodes[first]) continue;
      const [chunk, end] = [
        this.chunks[first / CHUNK_ROWS],
        Math.min(first + CHUNK_ROWS, this.rows.length),
      ];
      for (let index = first; index < end; index++) {
        this.nodes[index] = chunk.appendChild(rowElement(this.rows[index]));
        if (this.pick) lightRow(this.nodes[index], this.rows[index], this.pick, this.side);
      }
      this.decorate?.(chunk, first, end);
    }
  }

  light(pick) {
    const earlier = this.pick ? [...this.onLine, ...this.named] : [];
    const where = (test) => [...this.rows.keys()].filter((index) => test(this.rows[index]));
    const isNamed = (row) => row.parts.some((part) => pick.lights(part.names, this.side));
    this.named = pick.name ? where(isNamed) : [];
    this.pick = this.isCode && pick.seeksName && this.named.length ? pick.withoutLine() : pick;
    this.onLine = where((row) => this.pick.isOnLine(row));
    for (const index of [...earlier, ...this.onLine, ...this.named]) {
      if (this.nodes[index]) lightRow(this.nodes[index], this.rows[index], this.pick, this.side);
    }
    this.drawMarks();
  }

  /** The rows that the selection is chiefly about. */
  get hits() {
    const isByName = this.pick.seeksName ? this.named.length > 0 : this.onLine.length === 0;
    return isByName ? this.named : this.onLine;
  }

  /** Beside the scroll bar, where in the whole list the lit rows are. */
  drawMarks() {
    const [context, { height }] = [this.marks.getContext("2d"), this.marks];
    context.clearRect(0, 0, 1, height);
    if (this.rows.length * ROW_HEIGHT <= this.scroller.clientHeight) return;
    for (const [indices, colour] of [
      [this.onLine, "#e5a50a"],
      [this.named, "#4c7dff"],
    ]) {
      context.fillStyle = colour;
      for (const index of indices)
        context.fillRect(0, Math.floor((index / this.rows.length) * height), 1, 3);
    }
  }

  reveal() {
    const onBoth = this.hits.filter((index) => this.pick.isOnLine(this.rows[index]));
    const wanted = onBoth.length ? onBoth : this.hits;
    if (!wanted.length) return;
    const inSight = wanted.find((index) => this.isInSight(index));
    this.setCursor(inSight ?? wanted[0]);
    if (inSight === undefined) this.scrollTo(wanted[0]);
    const { indent } = this.rows[this.cursor];
    if (indent !== undefined)
      this.scroller.scrollLeft = 2 * indent * CHARACTER_WIDTH - this.scroller.clientWidth / 3;
  }

  get heightInSight() {
    return this.scroller.clientHeight - (this.heading?.offsetHeight ?? 0);
  }

  isInSight(index) {
    const top = index * ROW_HEIGHT - this.scroller.scrollTop;
    return top >= 0 && top + ROW_HEIGHT <= this.heightInSight;
  }

  scrollTo(index, fraction = 0.3) {
    this.scroller.scrollTop = index * ROW_HEIGHT - (this.heightInSight - ROW_HEIGHT) * fraction;
    this.fillInSight();
  }

  setCursor(index) {
    this.nodes[this.cursor]?.classList.remove("cursor");
    this.fill(index, index + 1);
    this.nodes[index].classList.add("cursor");
    [this.cursor, this.column] = [index, -1];
  }

  click(event) {
    const node = event.target.closest(".row");
    // The end of a drag that selects text is no click.
    if (!node || !getSelection().isCollapsed) return;
    this.setCursor(this.nodes.indexOf(node));
    const row = this.rows[this.cursor];
    this.choose(row, partAt(node, row, event.target));
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const rowStep = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    const nameStep = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const hitStep = { n: 1, p: -1 }[event.key];
    if (rowStep !== undefined) this.stepRow(rowStep);
    else if (hitStep) this.stepHit(hitStep);
    else if (!nameStep || !this.stepName(nameStep)) return;
    event.preventDefault();
  }

  stepRow(step) {
    const top = Math.ceil(this.scroller.scrollTop / ROW_HEIGHT);
    const index = this.cursor >= 0 && this.isInSight(this.cursor) ? this.cursor + step : top;
    this.setCursor(clamp(index, 0, this.rows.length - 1));
    if (!this.isInSight(this.cursor)) this.scrollTo(this.cursor, step > 0 ? 0.95 : 0.05);
    this.choose(this.rows[this.cursor]);
  }

  /** False past either end of the row, where the arrow keys scroll as usual. */
  stepName(step) {
    const named = this.rows[this.cursor]?.parts.filter((part) => part.names) ?? [];
    if (!named[this.column + step]) return false;
    this.column += step;
    this.choose(this.rows[this.cursor], named[this.column]);
    return true;
  }

  stepHit(step) {
    const hits = step > 0 ? this.hits : this.hits.toReversed();
    if (!hits.length) return;
    this.setCursor(hits.find((index) => (index - this.cursor) * step > 0) ?? hits[0]);
    if (!this.isInSight(this.cursor)) this.scrollTo(this.cursor);
  }
}

function widthInColumns(row) {
  let columns = 0;
  for (const { text } of row.parts) {
    columns += text.length;
    if (text.includes("\t")) columns += 7 * (text.split("\t").length - 1);
  }
  return columns + 2 * (row.indent ?? 0);
}
