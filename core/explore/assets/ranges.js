// Live ranges: a lane for each register and stack slot, beside the allocated code.

const MOVE_KINDS = ["spill", "reload", "move", "remake"];
const VARIABLE_HUES = [150, 300, 200, 350, 110, 270, 40, 180, 325, 235];
// The chart itself says where each operand is, and what a call destroys.
const SAID_BY_CHART =
  /@\w+|:late|:early| (?:general|vector|float)\d+(?: home \w+)?(?: remake)?| clobbers\(.*\)/g;

class RangesPane extends Pane {
  static shown = ({ data }) => data.ranges;

  draw() {
    const { ranges } = this.side.data;
    if (!ranges) {
      const { backend } = this.side.build;
      const usual = `The backend ${backend} allocates registers for itself, and does not tell how.`;
      return this.showNote(this.side.excuseForCode(usual));
    }
    this.laneWidth = ranges.lanes.length > 16 ? 16 : 22;
    this.laneOf = new Map(
      ranges.lanes.flatMap(([at, name], lane) => [
        [at, lane],
        [name, lane],
      ]),
    );
    this.bars = [];
    const rows = ranges.rows.map(([text, line, kind]) => ({
      line,
      kind: kind === "label" ? "block-start" : kind,
      gutter: this.page.source.numberOf(line),
      title: text.trim(),
      parts: codeParts(text.replace(SAID_BY_CHART, ""), false),
    }));
    const decorate = (chunk, first, end) => chunk.append(this.chart(first, end));
    this.showRows(rows, this.legend(), { decorate, heading: this.heading(), isCode: true });
    this.body.content.style.setProperty(
      "--chart",
      `${ranges.lanes.length * this.laneWidth + 16}px`,
    );
    this.body.content.style.setProperty("--lane", `${this.laneWidth}px`);
  }

  legend() {
    const kinds = this.side.data.ranges.rows.map((row) => row[2]);
    const keys = MOVE_KINDS.flatMap((kind) => {
      const count = kinds.filter((each) => each === kind).length;
      if (!count && kind !== "spill" && kind !== "reload") return [];
      return element("span", { class: `key ${kind}` }, counted(count, kind));
    });
    const inSlots = this.side.data.ranges.rows.flatMap(([text, , kind]) =>
      MOVE_KINDS.includes(kind) ? [] : (text.match(/@slot/g) ?? []),
    );
    return inSlots.length ? [...keys, ` · ${counted(inSlots.length, "operand")} in memory`] : keys;
  }

  heading() {
    const names = this.side.data.ranges.lanes.map(([at, name, saveCost]) => {
      const [kind, title] =
        at < 0
          ? ["slot", "a stack slot"]
          : saveCost
            ? ["saved", "kept across calls"]
            : ["", "lost in a call"];
      return element("span", { class: kind, title: `${name}: ${title}` }, name);
    });
    return element("div", { class: "lane-names" }, element("i"), names);
  }

  middleOf(place) {
    return (this.laneOf.get(place) + 0.5) * this.laneWidth;
  }

  /** The part of the chart beside the rows from `first` up to `end`. Bars count in half rows. */
  chart(first, end) {
    const { lanes, rows, bars } = this.side.data.ranges;
    const [top, height] = [first * ROW_HEIGHT, (end - first) * ROW_HEIGHT];
    const width = lanes.length * this.laneWidth + 16;
    const stripes = lanes.map(([at], lane) =>
      shape("rect", {
        class: `lane ${at < 0 ? "slot" : ""}`,
        x: lane * this.laneWidth + 1,
        y: top,
        width: this.laneWidth - 2,
        height,
      }),
    );
    return shape(
      "svg",
      { class: "chart", width, height, viewBox: `0 ${top} ${width} ${height}` },
      stripes,
      bars
        .filter((bar) => bar[2] < 2 * end && bar[3] > 2 * first)
        .map((bar) => this.range(bar, top)),
      rows
        .slice(first, end)
        .flatMap((row, index) => this.marks(row, (first + index + 0.5) * ROW_HEIGHT)),
    );
  }

  range([place, number, from, to], chartTop) {
    const value = `v${number}`;
    const { symbol, line } = this.side.factsOf(value);
    const variable = symbol && symbolOf(symbol).name;
    const [x, width] = [this.middleOf(place), this.laneWidth - 6];
    const [y, bottom] = [(from * ROW_HEIGHT) / 2 + 1, (to * ROW_HEIGHT) / 2 - 1];
    const labelTop = Math.max(y, chartTop) + 6;
    const label = [variable, value].find(
      (text) => text && text.length * 6 + 4 <= bottom - labelTop,
    );
    const where = this.side.data.ranges.lanes[this.laneOf.get(place)][1];
    const node = shape(
      "g",
      {
        class: `range ${variable ? "variable" : ""}`,
        style: variable && `--hue:${this.hueOf(symbol)}`,
        "data-value": value,
        click: () => this.choose(0, value),
      },
      shape("title", {}, `${value}${variable && ` (${variable})`} in ${where}`),
      shape("rect", { x: x - width / 2, y, width, height: bottom - y, rx: 3 }),
      label && shape("text", { transform: `translate(${x},${labelTop}) rotate(90)` }, label),
    );
    this.bars.push({ node, value, line });
    this.lightBar(this.bars.at(-1));
    return node;
  }

  /** By its place among the symbols, so that a variable has the same colour on both sides. */
  hueOf(symbol) {
    const place = this.side.data.symbols.findIndex(([key]) => key === symbol);
    return VARIABLE_HUES[
      (place < 0 ? symbolOf(symbol).line + symbol.length : place) % VARIABLE_HUES.length
    ];
  }

  /** An arrow for a move, a cross for each register lost, and a notch for each operand. */
  marks([text, , kind, places], y) {
    if (MOVE_KINDS.includes(kind)) return [this.arrow(kind, places, y)];
    const crosses = places
      .filter((place) => this.laneOf.has(place))
      .map((place) => {
        return shape("path", {
          class: "mark clobber",
          d: `M${this.middleOf(place) - 3},${y - 3}l6,6m0,-6l-6,6`,
        });
      });
    const notches = [...text.matchAll(/v\d+@(\w+)/g)].map(({ 1: place, index }) => {
      const access = !place.startsWith("slot")
        ? "use"
        : index < text.indexOf(" = ")
          ? "spill"
          : "reload";
      const cx = this.middleOf(place) - this.laneWidth / 2 + 3;
      return shape("circle", {
        class: `mark operand ${access}`,
        cx,
        cy: y,
        r: access === "use" ? 2 : 3.5,
      });
    });
    return [...crosses, ...notches];
  }

  arrow(kind, [source, destination], y) {
    const to = this.middleOf(destination);
    if (source === null)
      return shape("path", { class: `mark ${kind}`, d: `M${to},${y - 4}l4,4l-4,4l-4,-4z` });
    const from = this.middleOf(source);
    const back = from < to ? -6 : 6;
    return shape("path", {
      class: `mark ${kind}`,
      d: `M${from},${y - 3}v6m0,-3H${to + back}v-3L${to},${y}L${to + back},${y + 3}v-3`,
    });
  }

  light(pick) {
    super.light(pick);
    this.bars?.forEach((bar) => this.lightBar(bar));
  }

  lightBar(bar) {
    bar.node.classList.toggle("lit", this.page.pick.lights([bar.value], this.side));
    bar.node.classList.toggle("on-line", !this.page.pick.seeksName && this.page.pick.isOnLine(bar));
  }

  /** With many slots, the lit lane may be out of sight to the right. */
  reveal() {
    super.reveal();
    const [{ scroller, cursor, heading }, { pick }] = [this.body, this.page];
    const isWanted = ([, number, from, to]) =>
      from <= 2 * cursor + 1 && to > 2 * cursor && pick.lights([`v${number}`], this.side);
    const bar = this.side.data.ranges?.bars.find(isWanted);
    if (!bar) return;
    const [x, room] = [
      this.middleOf(bar[0]),
      scroller.clientWidth - heading.firstChild.offsetWidth,
    ];
    scroller.scrollLeft = clamp(scroller.scrollLeft, x + this.laneWidth - room, x - this.laneWidth);
  }
}
