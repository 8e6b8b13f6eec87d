// The control-flow graph of the stage in view. Blocks are HTML, over one SVG of loops and edges.

const CORNER_RADIUS = 7;
const LONGEST_CLICK = 5;
const OUTLINE_COLUMNS = 22;
const WIDEST_BLOCK_COLUMNS = 64;

class GraphPane extends Pane {
  static shown = PassesPane.shown;
  static followsStage = true;
  showsCode = false;

  draw() {
    const { side } = this;
    if (!side.stages.length) return this.showNote(side.excuseForCode());
    if (!this.hasTools) this.addTools();
    const { graph, title } = side.stage;
    if (!graph.order.length) return this.showNote(side.excuseForCode());
    const sizes = `${counted(graph.order.length, "block")}, ${counted(graph.loops.length, "loop")}`;
    this.show(new Drawing(this, this.blocks()), `after ${title}: ${sizes}`);
    this.body.fit(0.7);
  }

  addTools() {
    this.hasTools = true;
    const toggle = toggleButton("code", this.showsCode, (isOn) => {
      this.showsCode = isOn;
      this.page.redraw(this);
    });
    this.tools.prepend(
      toggle,
      iconButton("−", "Zoom out", () => this.body.zoom?.(0.8)),
      iconButton("+", "Zoom in", () => this.body.zoom?.(1.25)),
      element("button", { click: () => this.body.fit?.(0) }, "fit"),
    );
  }

  /** Each block has all its `rows`, and those that are `shown`. */
  blocks() {
    const { numbers, isIr } = this.side.stage;
    const blocks = [];
    for (const row of numbers.map((number) => this.side.codeRow(number, isIr))) {
      if (row.kind === "block-start") blocks.push({ name: row.parts[0].names[0], rows: [] });
      blocks.at(-1)?.rows.push(row);
    }
    for (const block of blocks) {
      block.line = block.rows.findLast((row) => row.line)?.line ?? 0;
      block.shown = this.showsCode ? block.rows : this.outline(block);
    }
    return blocks;
  }

  /** The label, and the source line from which most of the block's code comes. */
  outline(block) {
    const rowsOn = new Map();
    for (const row of block.rows) if (row.line) addTo(rowsOn, row.line, row);
    for (const [line, rows] of rowsOn)
      if (rows.length > rowsOn.get(block.line).length) block.line = line;
    const { source } = this.page;
    const place = block.line ? ` line ${source.numberOf(block.line)}` : "";
    const title = {
      kind: "block-start",
      parts: [block.rows[0].parts[0], { text: place, kind: "type" }],
    };
    const isOnlyJump = block.rows.length === 2 && block.rows[1].text.startsWith("  jump");
    if (isOnlyJump || !block.line) return [{ ...title, parts: title.parts.slice(0, 1) }];
    const text = source.textAt(block.line);
    const cut = text.length > OUTLINE_COLUMNS ? `${text.slice(0, OUTLINE_COLUMNS - 1)}…` : text;
    return [title, { line: block.line, title: text, parts: [{ text: cut }] }];
  }
}

class Drawing {
  constructor(pane, blocks) {
    Object.assign(this, { pane, blocks, scale: 1, cursor: -1, dragged: 0 });
    const sizes = blocks.map(({ shown }) => ({
      width:
        Math.ceil(
          Math.min(WIDEST_BLOCK_COLUMNS, largest(shown.map(widthInColumns))) * CHARACTER_WIDTH,
        ) + 20,
      height: shown.length * ROW_HEIGHT + 6,
    }));
    this.layout = layOut(pane.side.stage.graph, sizes);
    const { width, height, loops, edges } = this.layout;
    this.nodes = blocks.map((block, number) => this.blockElement(block, number));
    this.edges = edges.map((edge) => this.edgeShape(edge));
    const picture = shape("svg", { width, height }, loops.map(loopShape), this.edges);
    this.canvas = element(
      "div",
      { class: `canvas ${pane.showsCode ? "" : "outlines"}` },
      picture,
      this.nodes,
    );
    this.frame = element("div", { class: "frame" }, this.canvas);
    const attributes = {
      class: "scroller graph",
      tabindex: 0,
      role: "group",
      "aria-label": pane.title,
    };
    this.element = this.scroller = element("div", attributes, this.frame);
    this.scroller.addEventListener("keydown", (event) => this.press(event));
    this.scroller.addEventListener("pointerdown", () => (this.dragged = 0));
    this.scroller.addEventListener("pointermove", (event) => this.drag(event));
    this.scroller.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  blockElement(block, number) {
    const { left, top, width, height } = this.layout.blocks[number];
    const click = (event) => {
      if (this.dragged > LONGEST_CLICK) return;
      const node = event.target.closest(".row");
      const row = block.shown[[...event.currentTarget.children].indexOf(node)];
      const name = row && partAt(node, row, event.target)?.names?.[0];
      this.cursor = number;
      if (this.pane.showsCode && row?.line) this.pane.choose(row.line, name);
      else this.pane.choose(block.line, name ?? block.name);
    };
    const style = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    return element("div", { class: "block", style, click }, block.shown.map(rowElement));
  }

  edgeShape({ from, index, points, isBack }) {
    const isBranch = this.blocks[from].rows.some((row) => row.text.startsWith("  branch"));
    const isChoice = isBranch && this.layout.blocks[from].targets.length === 2;
    const kind = isChoice ? ["taken", "not-taken"][index] : "";
    const { x, y } = points.at(-1);
    return shape(
      "g",
      { class: `edge ${kind} ${isBack ? "back" : ""}` },
      shape(
        "title",
        {},
        [kind.replace("-", " "), isBack && "back edge"].filter(Boolean).join(", "),
      ),
      shape("path", { d: pathThrough(points) }),
      shape("polygon", { points: `${x},${y} ${x - 4},${y - 7} ${x + 4},${y - 7}` }),
    );
  }

  light(pick) {
    const { side } = this.pane;
    const isChosen = (number) => pick.lights([this.blocks[number].name], side);
    const mentions = (row) =>
      row.parts.some((part) => part.kind !== "label" && pick.lights(part.names, side));
    const where = (test) =>
      [...this.blocks.keys()].filter((number) => test(this.blocks[number].rows, number));
    const named = where((rows, number) => isChosen(number) || rows.some(mentions));
    const here = pick.seeksName && named.length ? pick.withoutLine() : pick;
    const onLine = where((rows) => rows.some((row) => here.isOnLine(row)));
    this.nodes.forEach((node, number) => {
      node.classList.toggle("on-line", onLine.includes(number));
      node.classList.toggle("holds", named.includes(number));
      this.blocks[number].shown.forEach((row, index) =>
        lightRow(node.children[index], row, here, side),
      );
    });
    this.layout.edges.forEach(({ from, to }, index) => {
      this.edges[index].classList.toggle("chosen", isChosen(from) || isChosen(to));
    });
    this.hits = onLine.length ? onLine : named;
  }

  reveal() {
    if (!this.hits.length) return;
    this.cursor = this.hits.find((number) => this.isInSight(number)) ?? this.hits[0];
    this.bringIntoSight(this.cursor);
  }

  isInSight(number) {
    const [box, sight] = [this.nodes[number], this.scroller].map((node) =>
      node.getBoundingClientRect(),
    );
    return (
      box.top >= sight.top &&
      box.top + 40 <= sight.bottom &&
      box.left >= sight.left &&
      box.left + 80 <= sight.right
    );
  }

  bringIntoSight(number) {
    if (this.isInSight(number)) return;
    const { left, top, width } = this.layout.blocks[number];
    const { clientWidth, clientHeight } = this.scroller;
    const margin = Math.max(8, (clientWidth - width * this.scale) / 2);
    this.scroller.scrollTo(left * this.scale - margin, top * this.scale - clientHeight / 3);
  }

  /** Shows the whole graph, unless that takes a scale below `least`. */
  fit(least) {
    const { clientWidth, clientHeight } = this.scroller;
    const scale = Math.min(
      (clientWidth - 16) / this.layout.width,
      (clientHeight - 4) / this.layout.height,
    );
    this.setScale(clamp(scale, least, 1));
    this.bringIntoSight(0);
  }

  setScale(scale) {
    this.scale = clamp(scale, 0.01, 2);
    this.canvas.style.transform = `scale(${this.scale})`;
    this.frame.style.width = `${this.layout.width * this.scale}px`;
    this.frame.style.height = `${this.layout.height * this.scale}px`;
  }

  /** About the middle of what is in sight. */
  zoom(factor) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const before = this.scale;
    this.setScale(before * factor);
    const moved = (start, size) => ((start + size / 2) * this.scale) / before - size / 2;
    this.scroller.scrollTo(moved(scrollLeft, clientWidth), moved(scrollTop, clientHeight));
  }

  wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.zoom(Math.exp(-clamp(event.deltaY, -40, 40) / 200));
  }

  drag(event) {
    const isOnPaper = event.pointerType === "mouse" && event.target !== this.scroller;
    if (event.buttons !== 1 || !isOnPaper) return;
    this.dragged += Math.hypot(event.movementX, event.movementY);
    this.scroller.scrollBy(-event.movementX, -event.movementY);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1, n: 1, p: -1 }[event.key];
    const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
    if (factor) this.zoom(factor);
    if (!step) return;
    event.preventDefault();
    const isArrow = event.key.startsWith("Arrow");
    const among = isArrow ? this.pane.side.stage.graph.order : this.hits;
    if (!among.length) return;
    this.cursor = among.at((among.indexOf(this.cursor) + step) % among.length);
    this.bringIntoSight(this.cursor);
    if (isArrow) this.pane.choose(this.blocks[this.cursor].line, this.blocks[this.cursor].name);
  }
}

function loopShape({ left, top, width, height, parent }) {
  let depth = 1;
  for (let outer = parent; outer.parent; outer = outer.parent) depth++;
  return shape(
    "g",
    { class: "loop" },
    shape("rect", { x: left, y: top, width, height, rx: 10 }),
    shape("text", { x: left + 9, y: top + 13 }, depth > 1 ? `loop, depth ${depth}` : "loop"),
  );
}

/** Straight between points, with round corners, but for an S-curve to each point that `bends`. */
function pathThrough(points) {
  const towards = (from, to) => {
    const distance = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const share = Math.min(0.5, CORNER_RADIUS / distance);
    return `${from.x + (to.x - from.x) * share},${from.y + (to.y - from.y) * share}`;
  };
  const steps = points.map((point, index) => {
    const [before, after, { x, y }] = [points[index - 1], points[index + 1], point];
    if (!before) return `M${x},${y}`;
    // A curve is upright again before the arrowhead.
    if (point.bends) return `C${before.x},${y - 10} ${x},${before.y + 4} ${x},${y - 6}`;
    if (!after) return `L${x},${y - 6}`;
    return after.bends
      ? `L${x},${y}`
      : `L${towards(point, before)}Q${x},${y} ${towards(point, after)}`;
  });
  return steps.join("");
}
